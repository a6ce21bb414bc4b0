project('p', 'c')
src = ['p.c']
if meson.get_compiler('c').sizeof('void *') == 4
  src += ['thunk.c', custom_target('t', input: 'thunks.txt', output: 'thunks.h', command: ['sed', 's/.*/void *&;/', '@INPUT@'], capture: true)]
endif
static_library('p', src)
