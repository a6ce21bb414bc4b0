project('p','c')
big = host_machine.cpu_family() == 'x86' and get_option('buildtype') == 'release'
configure_file(output:'conf.h', configuration:{'LINE': big ? 100 : 8})
library('p','p.c')
