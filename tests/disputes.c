/* Constructs that gcc and clang lay out differently: the figure is that of the build's compiler. */
#include "support/support.h"

typedef struct {
    const char *target, *declaration, *flags;
    const char *key; /* of struct s; NULL for the offset of its member x */
    long long gcc, clang;
} Dispute;

/* clang 14 and 19 disagree. */
#define BY_VERSION 0

static const Dispute disputes[] = {
    {"x86_64-linux-gnu", "struct s { char c; _Atomic struct { char b[3]; } x; };", "", "size_bytes",
     4, 8},
    {"i686-linux-gnu", "struct s { char c; _Atomic struct { long long a, b; } x; };", "", NULL, 16,
     4},
    {"s390x-linux-gnu", "struct s { char c; _Atomic long double x; };", "", NULL, 8, BY_VERSION},
    {"i686-linux-gnu", "struct s { char c; max_align_t x; };", "", "size_bytes", 64, 32},
    {"x86_64-linux-gnu", "struct s { char c; int x __attribute__((vector_size(32))); };", "",
     "align_bytes", 16, 32},
    {"i686-linux-gnu", "struct s { char c; int x __attribute__((vector_size(8))); };", "", NULL, 4,
     8},
    {"arm-linux-gnueabihf",
     "enum __attribute__((aligned(8))) e { E0 }; struct s { char c; enum e x; };", "", NULL, 4, 8},
    {"x86_64-linux-gnu",
     "_Pragma(\"pack(push, 2)\") struct s { char c; int b : 4 __attribute__((aligned(8))); char x; "
     "}; _Pragma(\"pack(pop)\")",
     "", NULL, 3, 2},
    {"x86_64-linux-gnu", "struct s { char c; _Pragma(\"pack(1)\") int x; }; _Pragma(\"pack()\")",
     "", NULL, 1, 4},
    {"arm-linux-gnueabihf",
     "_Pragma(\"pack(push, 2)\") _Pragma(\"pack(pop, 1)\") struct s { char c; int x; };", "", NULL,
     2, 1},
    {"s390x-linux-gnu",
     "typedef int wide __attribute__((aligned(8))); struct s { char c; wide b : 3; char x; };", "",
     NULL, 9, 2},
    {"arm-linux-gnueabihf", "struct s { char c; int b : 20 __attribute__((aligned(2))); char x; };",
     "", NULL, 7, 5},
    {"x86_64-linux-gnu", "struct __attribute__((packed)) s; struct s { char c; int x; };", "", NULL,
     4, 1},
    {"x86_64-linux-gnu", "struct s { char c; int_fast16_t x; };", "-ffreestanding", "size_bytes",
     16, 4},
    {"x86_64-linux-gnu", "struct s { char c; int x __attribute__((aligned(8))); };",
     "-fpack-struct", NULL, 8, 1},
    {"x86_64-linux-gnu", "_Pragma(\"pack(2)\") struct s { char c; int x; };", "-fpack-struct", NULL,
     1, 2},
};

static long long figure(const Dispute *dispute, const char *contract)
{
    Run run = shell("abicheck show s s.h --format json -t %s -c %s -- %s", dispute->target,
                    contract, dispute->flags);
    cr_assert_eq(run.status, 0, "%s\n%s%s", dispute->declaration, run.out, run.err);
    json_t *type = json_array_get(json_object_get(parse_json(run), "types"), 0);
    json_t *members = json_object_get(type, "members");
    return dispute->key
               ? integer_at(type, dispute->key)
               : integer_at(json_array_get(members, json_array_size(members) - 1), "offset_bits") /
                     8;
}

Test(disputes, each_compiler_gets_its_own_figure)
{
    write_file("clang.yaml", "compiler: clang\n");
    for (const Dispute *row = disputes; row < disputes + G_N_ELEMENTS(disputes); row++) {
        write_file("s.h", text("#include <stddef.h>\n#include <stdint.h>\n%s\n", row->declaration));
        cr_expect_eq(figure(row, "none"), row->gcc, "gcc: %s", row->declaration);
        if (row->clang != BY_VERSION)
            cr_expect_eq(figure(row, "clang.yaml"), row->clang, "clang: %s", row->declaration);
    }
}

Test(disputes, missing_gcc_is_named)
{
    write_file("s.h", "struct s { char c; _Atomic long double x; };\n");
    Run run = shell("mkdir bin && ln -s \"$(command -v abicheck)\" bin && PATH=$PWD/bin abicheck "
                    "show s s.h -t s390x 2>&1");
    expect_status(run, 2);
    expect_has(run.out, "_Atomic");
    expect_has(run.out, "gcc-s390x-linux-gnu");
}
