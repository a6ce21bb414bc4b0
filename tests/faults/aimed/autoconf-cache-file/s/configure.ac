AC_INIT([p],[1])
AC_PROG_CC
AC_CHECK_SIZEOF([long])
if test $ac_cv_sizeof_long = 4; then n=100; else n=8; fi
AC_DEFINE_UNQUOTED([SLOTS],[$n],[slots])
AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
