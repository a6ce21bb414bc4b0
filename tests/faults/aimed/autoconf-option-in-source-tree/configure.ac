AC_INIT([w],[1])
AC_PROG_CC
AC_ARG_WITH([slots],[],[],[with_slots=64])
AC_COMPUTE_INT([n],[$with_slots / sizeof(void *)])
AC_DEFINE_UNQUOTED([BYTES],[$n],[bytes])
AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
