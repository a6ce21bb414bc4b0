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
