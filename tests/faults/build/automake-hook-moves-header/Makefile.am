lib_LIBRARIES = libw.a
libw_a_SOURCES = w.c
pkginclude_HEADERS = w.h kinds.h

install-data-hook:
	mkdir -p $(DESTDIR)$(pkgincludedir)/types
	mv $(DESTDIR)$(pkgincludedir)/kinds.h $(DESTDIR)$(pkgincludedir)/types
