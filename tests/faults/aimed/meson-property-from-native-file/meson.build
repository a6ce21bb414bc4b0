project('p', 'c')
n = meson.get_external_property('limb_bits', 128)
configure_file(output: 'config.h', configuration: {'BYTES': n / meson.get_compiler('c').sizeof('long')})
library('p', 'p.c')
