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
