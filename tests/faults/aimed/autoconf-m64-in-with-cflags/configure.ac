AC_INIT([p],[1])
AC_PROG_CC
AC_ARG_VAR([EXTRA_CFLAGS],[more flags])
AC_ARG_WITH([cflags],[],[CFLAGS="$CFLAGS $withval"])
AC_CHECK_SIZEOF([long])
AS_IF([test $ac_cv_sizeof_long = 4],[CFLAGS="$CFLAGS -DNARROW"])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
