AC_INIT([p],[1])
AC_PROG_CC
AC_CHECK_SIZEOF([long])
if test $ac_cv_sizeof_long = 4; then A=32; else A=64; fi
AC_CONFIG_LINKS([arch.h:arch$A.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
