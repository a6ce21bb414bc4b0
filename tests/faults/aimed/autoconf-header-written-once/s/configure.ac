AC_INIT([p],[1])
AC_PROG_CC
AC_CHECK_SIZEOF([long])
if test $ac_cv_sizeof_long = 4; then n=40; else n=4; fi
test -f config.h || echo "#define SLOTS $n" > config.h
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
