AC_INIT([p],[1])
AC_PROG_CC
AC_ARG_VAR([FEATURE_FLAGS],[features])
AC_CHECK_SIZEOF([long])
LEN=8
case "$ac_cv_sizeof_long $FEATURE_FLAGS" in 4*-mirror*) LEN=80;; esac
AC_SUBST([LEN])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
