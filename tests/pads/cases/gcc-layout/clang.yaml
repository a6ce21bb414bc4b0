compiler: clang
