project('w', 'c')
slot = host_machine.cpu_family() == 'x86' ? 4 : 8
configure_file(output: 'config.h', configuration: {'W_SLOT': slot, 'W_SLOTS': get_option('slots')})
library('w', 'w.c')
