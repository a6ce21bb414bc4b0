project('slot', 'c')
facts = configuration_data()
facts.set('SIZEOF_LONG', meson.get_compiler('c').sizeof('long'))
configure_file(output: 'config.h', configuration: facts)
static_library('slot', 'src/slot.c',
  include_directories: include_directories('include'),
  c_args: ['-DCOUNTERS=2', '-m64', '-fconserve-stack'])
