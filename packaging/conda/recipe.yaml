# A recipe for rattler-build; docs/install.md has the command.
context:
  version: 0.1.0
  llvm: 22

package:
  name: abicheck
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script:
    # conda rewrites the strings that hold libclang's paths, so no other may share their ends.
    - export CFLAGS="$CFLAGS -fno-merge-constants"
    - make -j"$CPU_COUNT" install LLVM_DIR="$PREFIX" PREFIX="$PREFIX"

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ stdlib('c') }}
    - make
  host:
    - clangdev ${{ llvm }}.*
    - elfutils
    - glib
    - jansson
    - libarchive
    - libdeflate
    - libstdcxx
    - pkgconf
    - yaml
    - zstd
    # The .pc files of the libraries above name these.
    - liblzma-devel
    - zlib
  run:
    - clang-${{ llvm }} # libclang's builtin headers
    - libclang13 ${{ llvm }}.*
    - libstdcxx
    - pkgconf
  ignore_run_exports:
    from_package: [clangdev, liblzma-devel, zlib]

tests:
  - requirements:
      run:
        - ${{ compiler('c') }} # and with it the C library's headers
    script:
      - |
        cat >pad.h <<END
        #include <stddef.h>
        struct state { size_t count; char name[16]; };
        struct wrapper { struct state s; char padding[sizeof(void *) * 4 - sizeof(struct state)]; };
        END
      - abicheck --version | grep -F ${{ version }}
      - (abicheck check -t i686 pad.h 2>&1 || true) | grep -F '[pad-overflow]'

about:
  summary: ABI layout checker for C and C++ libraries
  description: |
    It fails when a structure outgrows its fixed pad on any 32- or 64-bit target,
    compares a release with a stored baseline, and writes a layout report.
