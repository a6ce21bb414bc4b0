AC_INIT([p],[1])
AC_PROG_CC
AC_CHECK_SIZEOF([long])
LINE=8
test $ac_cv_sizeof_long = 4 && LINE=100
AC_SUBST([LINE])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
