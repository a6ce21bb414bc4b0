AC_INIT([p],[1])
AC_PROG_CC
if test ! -f probe.sh; then
 AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[__int128 x;]])],[echo SAVED=32 >probe.sh],[echo SAVED=100 >probe.sh])
fi
. ./probe.sh
AC_SUBST([SAVED])
AC_CONFIG_FILES([Makefile arch.h])
AC_OUTPUT
