/* `check --verify`. */
#include "support/support.h"

#define FOUR_TARGETS "-t x86_64,i686,armhf,s390x"

Test(verify, agrees_on_awkward_types)
{
    write_file("pad.h",
               "#include \"awkward.h\"\n"
               "struct item { awkward_untagged a; struct awkward_anonymous b;\n"
               "    struct awkward_floats c; struct awkward_zero_width d; };\n"
               "struct slot { struct item item; char pad[1024 - sizeof(struct item)]; };\n");
    build_binaries("true");
    expect_report(check("--verify pad.h " FOUR_TARGETS), "exit 0\nany pad *");
    expect_has(must("abicheck check --verify pad.h"), "figures verified");
}

/* A compiler that defines a macro only when it compiles, and so says nothing of it. */
#define IS_GCC "#ifndef IS_GCC\n#define IS_GCC 0\n#endif\n"

static Run verify_with_deceiver(void)
{
    write_file(
        "cc",
        "#!/bin/sh\ncase \" $* \" in *' -c '*) set -- -DIS_GCC \"$@\" ;; esac\nexec gcc \"$@\"\n");
    write_file("cc.yaml", "target_settings: {x86_64: {gcc: ./cc}}\n");
    must("chmod +x cc");
    return check("--verify pad.h -t x86_64 -c cc.yaml");
}

Test(verify, fails_on_disagreement)
{
    write_file("pad.h",
               IS_GCC "#define LENGTH (IS_GCC ? 16 : 8)\n"
                      "struct item { char bytes[LENGTH]; };\n"
                      "struct slot { struct item item; char pad[64 - sizeof(struct item)]; };\n");
    expect_report(verify_with_deceiver(),
                  "exit 1\nany pad *\nerror verify-mismatch * * item\nany error verify-mismatch *");
}

Test(verify, fails_on_moved_bit_field)
{
    write_file("pad.h",
               IS_GCC "#define WIDTH (IS_GCC ? 5 : 3)\n"
                      "struct item { unsigned a : WIDTH, b : 4; };\n"
                      "struct slot { struct item item; char pad[64 - sizeof(struct item)]; };\n");
    expect_report(verify_with_deceiver(), "exit 1\nany pad *\nerror verify-mismatch * * item");
}

Test(verify, fails_inside_an_untagged_member)
{
    write_file("pad.h",
               IS_GCC "#define LENGTH (IS_GCC ? 3 : 2)\n"
                      "struct item { struct { char a[LENGTH], b; int c; } inner; };\n"
                      "struct slot { struct item item; char pad[64 - sizeof(struct item)]; };\n");
    expect_report(verify_with_deceiver(),
                  "exit 1\nany pad *\nerror verify-mismatch * * item.inner");
}

Test(verify, agrees_on_an_aligned_typedef)
{
    write_file("pad.h", "typedef struct { int a, b; } item __attribute__((aligned(8)));\n"
                        "struct slot { item item; char pad[64 - sizeof(item)]; };\n");
    expect_report(check("--verify pad.h"), "exit 0\nany pad *");
}

Test(verify, agrees_on_an_overflow)
{
    build_binaries("true");
    expect_report(check("--verify slot.h -- -DPAD=16"),
                  "exit 1\nany pad *\nany error pad-overflow *");
}

Test(verify, agrees_with_clang)
{
    write_file("clang.yaml", "compiler: clang\n");
    write_file(
        "pad.h",
        "struct item { char c; struct { unsigned k : 5; }; const struct { int k : 7; } *p; };\n"
        "struct slot { struct item item; char pad[64 - sizeof(struct item)]; };\n");
    expect_report(check("--verify pad.h -c clang.yaml"), "exit 0\nany pad *");
}

Test(verify, agrees_on_system_types)
{
    build_binaries("true");
    expect_report(check("--verify system.h " FOUR_TARGETS), "exit 0\nany pad *");
    expect_report(check("--verify system.h -- -fpack-struct -fshort-enums"), "exit 0\nany pad *");
}

Test(verify, missing_programs_are_named)
{
    build_binaries("mkdir bin && ln -s \"$(command -v abicheck)\" bin");
    Run run = shell("PATH=$PWD/bin abicheck check --verify slot.h -t s390x");
    expect_status(run, 2);
    expect_has(run.err, "apt-get install gcc-s390x-linux-gnu");
    run = shell("ln -s /usr/bin/" X86_64 "-gcc /usr/bin/as bin && "
                "PATH=$PWD/bin abicheck check --verify slot.h -t x86_64");
    expect_status(run, 2);
    expect_has(run.err, "apt-get install pahole");
}

Test(verify, needs_headers)
{
    build_binaries("gcc -g -c first.c");
    Run run = shell("abicheck check --verify first.o");
    expect_status(run, 2);
    expect_has(run.err, "add the tree or the headers");
}
