# The targets that abicheck knows. A contract changes them or adds others under target_settings;
# contract.schema.json describes the keys.
targets:
  x86_64-linux-gnu:
    names: [x86_64, amd64, x86-64]
    sibling: i686-linux-gnu
    libc_package: libc6-dev-amd64-cross
    gcc_package: gcc-x86-64-linux-gnu
  i686-linux-gnu:
    names: [i686, i386, x86]
    multiarch: i386-linux-gnu
    libc_package: libc6-dev-i386-cross
    gcc_package: gcc-i686-linux-gnu
    shares_host: x86_64-linux-gnu
    shared_gcc_flag: -m32
    shared_stub: gnu/stubs-32.h
  x86_64-linux-gnux32:
    names: [x32]
    libc_package: libc6-dev-x32-cross
    gcc_package: gcc-x86-64-linux-gnux32
    shares_host: x86_64-linux-gnu
    shared_gcc_flag: -mx32
    shared_stub: gnu/stubs-x32.h
  aarch64-linux-gnu:
    names: [aarch64, arm64]
    sibling: arm-linux-gnueabihf
    libc_package: libc6-dev-arm64-cross
    gcc_package: gcc-aarch64-linux-gnu
  arm-linux-gnueabihf:
    names: [armhf, arm, armv7]
    triple: armv7-linux-gnueabihf
    toolchain_flags: [-D_TIME_BITS=64, -D_FILE_OFFSET_BITS=64] # Debian 13's gcc passes them itself
    libc_package: libc6-dev-armhf-cross
    gcc_package: gcc-arm-linux-gnueabihf
  powerpc64le-linux-gnu:
    names: [ppc64le, ppc64el, powerpc64le]
    cache_line_bytes: 128
    flags: [-mfloat128] # gcc has __float128 here by default
    sibling: i686-linux-gnu
    libc_package: libc6-dev-ppc64el-cross
    gcc_package: gcc-powerpc64le-linux-gnu
  s390x-linux-gnu:
    names: [s390x]
    cache_line_bytes: 256
    sibling: i686-linux-gnu
    libc_package: libc6-dev-s390x-cross
    gcc_package: gcc-s390x-linux-gnu
  riscv64-linux-gnu:
    names: [riscv64]
    flags: [-march=rv64gc, -mabi=lp64d]
    sibling: i686-linux-gnu
    libc_package: libc6-dev-riscv64-cross
    gcc_package: gcc-riscv64-linux-gnu
  mipsel-linux-gnu:
    names: [mipsel]
    cache_line_bytes: 32
    libc_package: libc6-dev-mipsel-cross
    gcc_package: gcc-mipsel-linux-gnu
  x86_64-musl:
    triple: x86_64-unknown-linux-musl
    zig: x86_64-linux-musl
  i686-musl:
    triple: i686-unknown-linux-musl
    zig: x86-linux-musl
  aarch64-musl:
    triple: aarch64-unknown-linux-musl
    zig: aarch64-linux-musl
  x86_64-macos:
    triple: x86_64-apple-macosx13.0.0
    zig: x86_64-macos
  aarch64-macos:
    triple: arm64-apple-macosx13.0.0
    zig: aarch64-macos
    cache_line_bytes: 128
  x86_64-windows:
    triple: x86_64-unknown-windows-gnu
    zig: x86_64-windows-gnu
  i686-windows:
    triple: i686-unknown-windows-gnu
    zig: x86-windows-gnu
  x86_64-freebsd:
    triple: x86_64-unknown-freebsd14.0
    zig: x86_64-freebsd

# Binary conventions. A target has the first whose pattern fits its triple. An ELF file has the first
# that fits its e_machine, e_flags, class and byte order, and is named by that one's target.
#   family                        whose psABI says how values are passed
#   system                        where it is not Linux with glibc
#   by_clang                      the system's compiler is clang
#   microsoft_cxx                 C++ follows Microsoft's own ABI, and not the Itanium one
#   symbol_prefix                 what an object file puts before each name
#   scalar_align_bytes            DWARF records no natural alignment: it is the size, up to this (16)
#   vector_align_bytes            the same for vectors (no limit)
#   unnamed_bitfield_align_bytes  how far an unnamed bit-field can align its record (1)
#   long_double_is_not_quad       long double and _Float128 are different formats
#   clang_overaligns_int128       so gcc has to measure it
#   multiarch, heading            its library folder and its column heading, where they are not the usual
abis:
  - {triples: [x86_64-musl], elf_machine: 62, pointer_bytes: 8, family: x86_64, system: musl, by_clang: true, long_double_is_not_quad: true}
  - {triples: [i686-musl], elf_machine: 3, pointer_bytes: 4, family: i386, system: musl, by_clang: true, scalar_align_bytes: 4}
  - {triples: [aarch64-musl], elf_machine: 183, pointer_bytes: 8, family: aarch64, system: musl, by_clang: true, vector_align_bytes: 16,
     unnamed_bitfield_align_bytes: 8}
  - {triples: [x86_64-macos, "x86_64-apple-*"], pointer_bytes: 8, family: x86_64, system: macos, by_clang: true,
     symbol_prefix: _, long_double_is_not_quad: true}
  - {triples: [aarch64-macos, "aarch64-apple-*", "arm64-apple-*"], pointer_bytes: 8, family: aarch64, system: macos,
     by_clang: true, symbol_prefix: _, vector_align_bytes: 16}
  - {triples: ["x86_64-*freebsd*"], elf_machine: 62, pointer_bytes: 8, family: x86_64, system: freebsd, by_clang: true,
     long_double_is_not_quad: true}
  - {triples: [x86_64-windows], pointer_bytes: 8, family: x86_64, system: windows, by_clang: true, long_double_is_not_quad: true}
  - {triples: [i686-windows], pointer_bytes: 4, family: i386, system: windows, by_clang: true, symbol_prefix: _}
  - {triples: ["x86_64-*mingw*", "x86_64-*windows-gnu"], pointer_bytes: 8, family: x86_64, system: windows,
     long_double_is_not_quad: true}
  - {triples: ["i?86-*mingw*", "i?86-*windows-gnu"], pointer_bytes: 4, family: i386, system: windows, symbol_prefix: _}
  - {triples: ["aarch64-*mingw*", "aarch64-*windows-gnu"], pointer_bytes: 8, family: aarch64, system: windows, by_clang: true}
  - {triples: ["x86_64-*win32", "x86_64-*windows*"], pointer_bytes: 8, family: x86_64, system: windows, by_clang: true, microsoft_cxx: true}
  - {triples: ["i?86-*win32", "i?86-*windows*"], pointer_bytes: 4, family: i386, system: windows, by_clang: true, microsoft_cxx: true,
     symbol_prefix: _}
  - {triples: ["aarch64-*windows*", "arm64-*windows*"], pointer_bytes: 8, family: aarch64, system: windows, by_clang: true, microsoft_cxx: true}
  - {triples: ["*-windows", "*-windows-msvc*"], system: windows, by_clang: true, microsoft_cxx: true}
  - target: x86_64-linux-gnux32
    triples: ["x86_64-*x32"]
    elf_machine: 62
    pointer_bytes: 4
    family: x86_64
    heading: x32
    long_double_is_not_quad: true
  - target: x86_64-linux-gnu
    triples: ["x86_64-*"]
    elf_machine: 62
    pointer_bytes: 8
    family: x86_64
    long_double_is_not_quad: true
  - target: i686-linux-gnu
    triples: ["i?86-*"]
    elf_machine: 3
    pointer_bytes: 4
    family: i386
    multiarch: i386-linux-gnu
    scalar_align_bytes: 4
  - target: aarch64-linux-gnu
    triples: ["aarch64-*"]
    elf_machine: 183
    pointer_bytes: 8
    family: aarch64
    vector_align_bytes: 16
    unnamed_bitfield_align_bytes: 8
  - target: arm-linux-gnueabi
    triples: ["arm*eabi"]
    elf_machine: 40
    pointer_bytes: 4
    elf_flag: 512 # EF_ARM_ABI_FLOAT_SOFT, which only a linked file has
    family: arm
    heading: arm
    soft_float: true
    scalar_align_bytes: 8
    vector_align_bytes: 8
    unnamed_bitfield_align_bytes: 8
  - target: arm-linux-gnueabihf
    triples: ["arm*hf"]
    elf_machine: 40
    pointer_bytes: 4
    family: arm
    heading: armhf
    scalar_align_bytes: 8
    vector_align_bytes: 8
    unnamed_bitfield_align_bytes: 8
  - target: powerpc64le-linux-gnu
    triples: ["powerpc64le-*"]
    elf_machine: 21
    pointer_bytes: 8
    family: power-elfv2
    long_double_is_not_quad: true
  - target: powerpc64-linux-gnu
    triples: ["powerpc64-*"]
    elf_machine: 21
    pointer_bytes: 8
    big_endian: true
    long_double_is_not_quad: true
  - target: powerpc-linux-gnu
    triples: ["powerpc-*"]
    elf_machine: 20
    pointer_bytes: 4
    big_endian: true
    long_double_is_not_quad: true
  - target: s390x-linux-gnu
    triples: ["s390x-*"]
    elf_machine: 22
    pointer_bytes: 8
    big_endian: true
    family: s390x
    scalar_align_bytes: 8
    clang_overaligns_int128: true
  - target: riscv64-linux-gnu
    triples: ["riscv64-*"]
    elf_machine: 243
    pointer_bytes: 8
    family: riscv64
  - target: mipsel-linux-gnu
    triples: ["mipsel-*"]
    elf_machine: 8
    pointer_bytes: 4
    family: mips-o32
    scalar_align_bytes: 8
  - target: mips-linux-gnu
    triples: ["mips-*"]
    elf_machine: 8
    pointer_bytes: 4
    big_endian: true
    family: mips-o32
    scalar_align_bytes: 8
  - target: mips64el-linux-gnuabi64
    triples: ["mips64el-*"]
    elf_machine: 8
    pointer_bytes: 8
  - target: sparc64-linux-gnu
    triples: ["sparc64-*"]
    elf_machine: 43
    pointer_bytes: 8
    big_endian: true
  - target: m68k-linux-gnu
    triples: ["m68k-*"]
    elf_machine: 4
    pointer_bytes: 4
    big_endian: true
    scalar_align_bytes: 2

# What the C library and the kernel put at the top of an include folder. The host's copies of
# these are never read for another target, and their pads are checked only when they are the input.
c_library: [
  arpa, asm, asm-generic, bits, finclude, gnu, linux, misc, mtd, net, netash, netatalk, netax25,
  neteconet, netinet, netipx, netiucv, netpacket, netrom, netrose, nfs, protocols, rpc, rpcsvc,
  scsi, sound, sys, video, xen,
  a.out.h, aio.h, aliases.h, alloca.h, ar.h, argp.h, argz.h, assert.h, byteswap.h, complex.h,
  cpio.h, ctype.h, dirent.h, dlfcn.h, elf.h, endian.h, envz.h, err.h, errno.h, error.h,
  execinfo.h, fcntl.h, features-time64.h, features.h, fenv.h, fmtmsg.h, fnmatch.h, fpu_control.h,
  fstab.h, fts.h, ftw.h, gconv.h, getopt.h, glob.h, gnu-versions.h, grp.h, gshadow.h, iconv.h,
  ieee754.h, ifaddrs.h, inttypes.h, langinfo.h, lastlog.h, libgen.h, libintl.h, limits.h, link.h,
  locale.h, malloc.h, math.h, mcheck.h, memory.h, mntent.h, monetary.h, mqueue.h, netdb.h,
  nl_types.h, nss.h, obstack.h, paths.h, poll.h, printf.h, proc_service.h, pthread.h, pty.h,
  pwd.h, re_comp.h, regex.h, regexp.h, resolv.h, sched.h, search.h, semaphore.h, setjmp.h,
  sgidefs.h, sgtty.h, shadow.h, signal.h, spawn.h, stab.h, stdbit.h, stdc-predef.h, stdint.h,
  stdio.h, stdio_ext.h, stdlib.h, string.h, strings.h, syscall.h, sysexits.h, syslog.h, tar.h,
  termio.h, termios.h, tgmath.h, thread_db.h, threads.h, time.h, ttyent.h, uchar.h, ucontext.h,
  ulimit.h, unistd.h, utime.h, utmp.h, utmpx.h, values.h, wait.h, wchar.h, wctype.h, wordexp.h]
