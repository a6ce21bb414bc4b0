project('q','c')
d = declare_dependency(include_directories:'.', compile_args: get_option('split') ? ['-DBIG'] : [])
