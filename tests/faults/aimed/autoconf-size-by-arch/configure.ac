AC_INIT([p],[1])
AC_PROG_CC
AS_CASE([`arch`],[i?86],[slots=20],[slots=8])
AC_DEFINE_UNQUOTED([SLOTS],[$slots],[Slots])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
