noinst_LIBRARIES = libp.a
libp_a_SOURCES = s.c
