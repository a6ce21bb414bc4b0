project('p','c')
d = subproject('q', default_options: ['split=' + (host_machine.cpu_family() == 'x86' ? 'true' : 'false')]).get_variable('d')
static_library('a','a.c',dependencies:d)
