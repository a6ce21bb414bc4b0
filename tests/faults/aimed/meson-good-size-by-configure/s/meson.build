project('p','c')
n = meson.get_compiler('c').sizeof('long')
configure_file(output:'slots.h', configuration:{'SLOTS': n == 4 ? 64 : 32})
static_library('p','p.c')
