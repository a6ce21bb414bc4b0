project('p', 'c')
static_library('boot', 'boot.c', c_args: ['-m32', '-ffreestanding'])
n = host_machine.cpu_family() == 'x86' ? '80' : '48'
static_library('p', 'p.c', c_args: '-DBYTES=' + n)
