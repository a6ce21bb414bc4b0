AC_INIT([p],[1])
AC_PROG_CC
AC_RUN_IFELSE([AC_LANG_PROGRAM([],[return sizeof(long) == 4;])],[n=48],[n=96],[n=48])
AC_DEFINE_UNQUOTED([NAME_LEN],[$n],[length])
AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
