AC_INIT([w], [1])
AC_PROG_CC
AC_COMPUTE_INT([slot], [sizeof(long)])
AC_ARG_WITH([slots], [], [], [with_slots=8])
AC_DEFINE_UNQUOTED([W_SLOT], [$slot], [The bytes of a slot.])
AC_DEFINE_UNQUOTED([W_SLOTS], [$with_slots], [Their number.])
AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
