AM_CPPFLAGS = -I$(top_srcdir)/include -DCOUNTERS=2
AM_CFLAGS = -m64 -fconserve-stack
noinst_LIBRARIES = libslot.a
libslot_a_SOURCES = slot.c
