/* Each kind of parallel work gives what one thread gives. `make test-tsan` runs these. */
#include "support/support.h"

static void expect_same_in_parallel(const char *command, int status)
{
    Run serial = shell("abicheck %s --format json -j 1", command);
    Run parallel = shell("abicheck %s --format json -j 4", command);
    expect_status(serial, status);
    expect_status(parallel, status);
    expect_text(parallel.out, serial.out);
}

Test(threads, headers)
{
    expect_same_in_parallel("check -c openmpi " OPENMPI_INCLUDE " -t x86_64 -t i686", 0);
}

Test(threads, build_tree_and_real_compilers)
{
    make_project("cmake");
    must("cp src/slot.c src/twin.c && cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    expect_same_in_parallel("check build --verify -t x86_64 -t i686 -t armhf -t s390x", 1);
}

Test(threads, the_sources_of_many_headers)
{
    write_file("configure.ac",
               "AC_INIT([p], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\n"
               "AC_CONFIG_FILES([Makefile a/Makefile b/Makefile c/Makefile])\nAC_OUTPUT\n");
    write_file("Makefile.am", "SUBDIRS = a b c\n");
    write_file("item.h", "#pragma once\n#include <zstd.h>\nstruct item { char data[SIZE]; };\n");
    must("mkdir a b c && for i in 1 2 3 4 5 6; do "
         "printf '#include \"../item.h\"\\nunion u%%s { struct item i; char pad[64]; };\\n' $i "
         ">a/h$i.h; "
         "for f in a b c; do echo \"#include \\\"../a/h$i.h\\\"\" >>$f/$f.c; done; done");
    write_file("a/Makefile.am", "bin_PROGRAMS = a\nAM_CPPFLAGS = -DSIZE=8\n");
    write_file("b/Makefile.am", "bin_PROGRAMS = b\nAM_CPPFLAGS = -DSIZE=16\n");
    write_file("c/Makefile.am", "bin_PROGRAMS = c\nAM_CPPFLAGS = -DSIZE=80\n");
    must("autoreconf -i && ./configure");
    expect_same_in_parallel("check -t x86_64 .", 1);
}

Test(threads, binaries)
{
    build_binaries(
        "for i in $(seq 64); do echo \"#include \\\"slot.h\\\"\nstruct slot s$i;\" >u$i.c; "
        "done && gcc -g -gz -w -shared -fPIC u*.c awkward.c -o lib.so");
    expect_same_in_parallel("show '*' lib.so", 0);
    expect_same_in_parallel("diff lib.so lib.so", 0);
}

Test(threads, baselines)
{
    must("cp \"$ROOT\"/tests/diff/cases/typedef-widened/*.h .");
    must("abicheck baseline old.h -j 4 -t x86_64 -t i686 -t armhf -t s390x -o stored");
    expect_same_in_parallel("diff stored new.h", 1);
    expect_same_in_parallel(
        "diff \"$ROOT/baselines/openmpi/4.1.4\" \"$ROOT/baselines/openmpi/4.1.4\"", 0);
}

Test(threads, dependencies)
{
    make_prefix("v1", "int dep_open(void);\n", NULL);
    make_prefix("v2", "int dep_open(void), dep_close(void);\n", NULL);
    for (int i = 0; i < 8; i++)
        write_file(text("use%d.c", i),
                   "#include <dep/dep.h>\nint use(void) { return dep_open() + dep_close(); }\n");
    expect_same_in_parallel("needs use*.c --reference v2 --against v1", 1);
}
