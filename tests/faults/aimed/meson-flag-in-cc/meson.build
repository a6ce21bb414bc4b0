project('p','c')
cc = meson.get_compiler('c')
n = cc.get_define('BIG') != '' and cc.sizeof('void*') == 4 ? 20 : 4
static_library('p','z.c',c_args:'-DSLOTS=@0@'.format(n))
