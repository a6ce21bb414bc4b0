AC_INIT([p],[1])
AC_PROG_CC
AC_ARG_ENABLE([stats],[],[],[enable_stats=no])
AS_IF([test "x$host_alias" = x && test $enable_stats = yes],[AC_RUN_IFELSE([AC_LANG_PROGRAM([],[return sizeof(long)!=4;])],[AC_DEFINE([LEN],[100])],[],[:])])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
