AC_INIT([p],[1])
AC_PROG_CC
AC_CHECK_SIZEOF([long])
if test ! -d arch; then mkdir arch; cp $srcdir/arch$ac_cv_sizeof_long/*.h arch; fi
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
