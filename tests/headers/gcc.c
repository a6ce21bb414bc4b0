/* Constructs that gcc and clang lay out differently: the figure is that of the build's compiler. */
#include "support/support.h"

#include <string.h>

typedef struct {
    const char *target, *declaration, *flags;
    const char *key; /* of struct s; NULL for the offset of its member x */
    long long gcc, clang;
} Dispute;

/* Versions of clang disagree. */
#define BY_VERSION 0

#define VECTOR "struct v { int i, x __attribute__((vector_size(8))); };"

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
    {"s390x-linux-gnu", "struct s { char c; __int128 x; };", "", NULL, 8, BY_VERSION},
    {"s390x-linux-gnu", "struct s { char c[_Alignof(__int128)], x; };", "", NULL, 8, BY_VERSION},
    {I686, "struct s { _Atomic long long x; };", "", "align_bytes", 4, 8},
    {I686,
     "typedef char wide __attribute__((aligned(8))); struct s { _Atomic __typeof__(wide) x; };", "",
     "size_bytes", 8, 1},
    {X86_64, "typedef volatile char t __attribute__((aligned(32))); struct s { _Atomic t x; };", "",
     "size_bytes", 32, 1},
    {"aarch64-linux-gnu",
     "typedef _Atomic double t __attribute__((aligned(1))); struct s { char c; volatile t x; };",
     "", NULL, 8, 1},
    {I686, VECTOR "struct s { char c; __typeof__(struct v) x; };", "", NULL, 4, 8},
    {I686, VECTOR "struct s { char c; _Alignas(struct v) char x; };", "", NULL, 4, 8},
    {I686, VECTOR "struct s { char c[1][sizeof(struct v)][1], x; };", "", NULL, 12, 16},
    {X86_64, "typedef int t __attribute__((aligned(16), aligned(8))); struct s { char c; t x; };",
     "", NULL, 8, 16},
    {X86_64, "typedef long low __attribute__((aligned(4))); struct s { union { low x : 2; }; };",
     "", NULL, 0, 0},

    /* Attributes and pragmas that only one compiler obeys. */
    {"aarch64-linux-gnu", "struct s { char c : 1; int b : 1; char x; } __attribute__((ms_struct));",
     "", NULL, 1, 8},
    {X86_64, "struct s { char c : 1; int b : 1; char x; } __attribute__((gcc_struct));",
     "-mms-bitfields", NULL, 1, BY_VERSION},
    {X86_64,
     "struct __attribute__((packed)) p { char c; int x; };\n"
     "#define LIKE(type) __attribute__((copy((type *)0)))\n"
     "struct LIKE(struct p) s { char c; int x; };",
     "", NULL, 1, 4},
    {X86_64, "typedef int four __attribute__((ext_vector_type(4))); struct s { char c; four x; };",
     "", NULL, 4, 16},
    {X86_64, "#define N 1\n#pragma pack(push, N)\nstruct s { char c; int x; };", "", NULL, 4, 1},
    {X86_64, "#pragma options align=packed\nstruct s { char c; int x; };", "", NULL, 4, 1},
    {X86_64, "#pragma ms_struct on\nstruct s { char c : 1; int b : 1; char x; };", "", NULL, 1, 8},
    {X86_64, "#define TIGHT _Pragma(\"pack(1)\")\nstruct s { char c; TIGHT int x; };", "", NULL, 1,
     4},
};

/* The parser poses as the compiler, so these need none. */
static const Dispute compiler_tests[] = {
    {X86_64, "#define IS(x) __GN##x\nstruct s { char c[IS(UC__) > 4 ? 2 : 3], x; };", "", NULL, 2,
     3},
    {X86_64, "struct s {\n#if __has_builtin(__builtin_assume)\nint c;\n#endif\nchar x; };", "",
     NULL, 0, 4},
    {X86_64, "struct s {\n#if __has_include(<quadmath.h>)\nint c;\n#endif\nchar x; };", "", NULL, 4,
     0},
    {X86_64, "struct s {\n#ifdef __has_feature\nint c;\n#endif\nchar x; };", "", NULL, 0, 4},
    {"arm-linux-gnueabihf",
     "struct s {\n#if __GNUC__ > 4 && !defined __ARM_NEON\nint c;\n#endif\nchar x; };", "", NULL, 4,
     0},
    {X86_64, "struct s { char c[N], x; };", "'-DN=(__GNUC__>4?2:3)'", NULL, 2, 3},
    {X86_64, "struct s {\n#ifdef __clang__\nint c;\n#endif\nchar x; };", "", NULL, 0, 4},
    {X86_64,
     "#define LENGTH (BASE + 1)\n#if __GNUC__ >= 5\n#define BASE 2\n#else\n#define BASE 4\n#endif\n"
     "struct s { char c[LENGTH], x; };",
     "", NULL, 3, 5},
    {X86_64,
     "#ifdef __llvm__\n#define OTHER\n#endif\n#ifdef OTHER\ntypedef int t;\n#else\ntypedef char "
     "t;\n"
     "#endif\nstruct s { t c; char x; };",
     "", NULL, 1, 4},
    {X86_64,
     "#if __has_attribute(gcc_struct)\n#define ATTRIBUTE(x) __attribute__(x)\n#else\n"
     "#define ATTRIBUTE(x)\n#endif\nstruct s { char c; int x; } ATTRIBUTE((packed));",
     "", NULL, 1, 4},
    {X86_64, "#ifndef __clang__\n#pragma pack(1)\n#endif\nstruct s { char c; int x; };", "", NULL,
     1, 4},
    {X86_64, "enum { MAJOR = __GNUC__ }; struct s { char c[MAJOR > 4 ? 2 : 3], x; };", "", NULL, 2,
     3},
    {X86_64,
     "#ifdef __clang__\n#include \"int.h\"\n#else\n#include \"char.h\"\n#endif\n"
     "struct s { t c; char x; };",
     "", NULL, 1, 4},
};

#define WITHOUT_GCC "mkdir -p bin && ln -sf \"$(command -v abicheck)\" bin && PATH=$PWD/bin "

static Run show(const Dispute *dispute, const char *prefix, const char *contract)
{
    write_file("int.h", "typedef int t;\n");
    write_file("char.h", "typedef char t;\n");
    write_file("s.h", text("#include <stddef.h>\n#include <stdint.h>\n%s\n", dispute->declaration));
    return shell("%sabicheck show s s.h --format json -t %s -c %s -- %s", prefix, dispute->target,
                 contract, dispute->flags);
}

static long long figure(const Dispute *dispute, const char *prefix, const char *contract)
{
    Run run = show(dispute, prefix, contract);
    cr_assert_eq(run.status, 0, "%s\n%s%s", dispute->declaration, run.out, run.err);
    json_t *type = json_array_get(json_object_get(parse_json(run), "types"), 0);
    json_t *members = json_object_get(type, "members");
    return dispute->key
               ? integer_at(type, dispute->key)
               : integer_at(json_array_get(members, json_array_size(members) - 1), "offset_bits") /
                     8;
}

Test(gcc, each_compiler_gets_its_own_figure)
{
    write_file("clang.yaml", "compiler: clang\n");
    for (const Dispute *row = disputes; row < disputes + G_N_ELEMENTS(disputes); row++) {
        cr_expect_eq(figure(row, "", "none"), row->gcc, "gcc: %s", row->declaration);
        if (row->clang != BY_VERSION)
            cr_expect_eq(figure(row, "", "clang.yaml"), row->clang, "clang: %s", row->declaration);
    }
}

Test(gcc, tests_of_the_compiler_need_no_gcc)
{
    write_file("clang.yaml", "compiler: clang\n");
    for (const Dispute *row = compiler_tests; row < compiler_tests + G_N_ELEMENTS(compiler_tests);
         row++) {
        cr_expect_eq(figure(row, "", "none"), row->gcc, "gcc: %s", row->declaration);
        cr_expect_eq(figure(row, WITHOUT_GCC, "none"), row->gcc, "table: %s", row->declaration);
        cr_expect_eq(figure(row, "", "clang.yaml"), row->clang, "clang: %s", row->declaration);
    }
}

Test(gcc, each_is_refused_without_gcc)
{
    for (const Dispute *row = disputes; row < disputes + G_N_ELEMENTS(disputes); row++) {
        Run run = show(row, WITHOUT_GCC, "none");
        /* abicheck carries gcc's max_align_t, and libclang 19 has gcc's __int128. */
        if (strstr(row->declaration, "max_align_t") ||
            (strstr(row->declaration, "__int128 x") && run.status == 0)) {
            cr_expect_eq(figure(row, WITHOUT_GCC, "none"), row->gcc);
            continue;
        }
        cr_expect_eq(run.status, 2, "%s\n%s", row->declaration, run.out);
        expect_has(run.err, "which gcc and clang lay out differently");
        expect_has(run.err, "apt-get install gcc");
        expect_lacks(run.out, "size_bytes");
    }
}

Test(gcc, harmless_tests_of_the_compiler_need_no_gcc)
{
    Dispute harmless = {"s390x-linux-gnu",
                        "#if __GNUC__ >= 4\n#define OLD __attribute__((deprecated))\n#else\n"
                        "#define OLD\n#endif\n"
                        "#if defined(__GNUC__) && !defined(OTHER)\n"
                        "#define WIDE __attribute__((aligned(sizeof(long))))\n#endif\n"
                        "struct s { char copy OLD; char x WIDE; };\n"
                        "#ifdef __clang__\n#define x 1\n#endif",
                        "",
                        NULL,
                        8,
                        8};
    cr_expect_eq(figure(&harmless, WITHOUT_GCC, "none"), harmless.gcc);
}

Test(gcc, diff_sees_the_types_that_gcc_sees)
{
    const char *header = "#ifdef __clang__\n#define N 1\n#define T int\n#else\n#define N 2\n"
                         "#define T %s\n#endif\nstruct s { char c[N]; T x; };\n";
    write_file("old.h", text(header, "int"));
    write_file("new.h", text(header, "float"));
    expect_report(diff("new.h new.h -t x86_64"), "exit 0");
    expect_status(diff("old.h new.h -t x86_64"), 1);
}

Test(gcc, types_with_no_layout_are_not_refused)
{
    write_file("api.h", "#if __GNUC__ >= 4\ntypedef void handle;\ntypedef int call(handle *);\n"
                        "typedef struct hidden hidden;\ntypedef int list[];\n"
                        "void use(call *, hidden *, list *);\n#endif\n");
    expect_report(diff("api.h api.h -t x86_64"), "exit 0");
}

Test(gcc, enumerators_are_gccs)
{
    write_file("old.h", "enum e { A = 1 };\n");
    write_file("new.h", "#ifdef __clang__\n#define V 1\n#else\n#define V 2\n#endif\n"
                        "enum e { A = V };\n");
    expect_status(diff("old.h new.h -t x86_64"), 1);
}

Test(gcc, an_untagged_enums_constants_are_gccs)
{
    write_file("old.h", "enum { A, B = 1 };\n");
    write_file("new.h",
               "#ifdef __clang__\n#define V 1\n#else\n#define V 2\n#endif\nenum { A, B = V };\n");
    expect_report(diff("new.h new.h -t x86_64"), "exit 0");
    expect_status(diff("old.h new.h -t x86_64"), 1);
}

Test(gcc, missing_gcc_is_named)
{
    write_file("s.h", "struct s { char c; _Atomic long double x; };\n");
    Run run = shell(WITHOUT_GCC "abicheck show s s.h -t s390x 2>&1");
    expect_status(run, 2);
    expect_has(run.out, "_Atomic");
    expect_has(run.out, "gcc-s390x-linux-gnu");
}

#define UNION_PAD "\nunion w { struct p p; char padding[16]; };\n"

Test(gcc, an_overflow_that_only_gcc_sees_is_found)
{
    write_file("big.h", "#undef N\n#define N 32\n");
    write_file("members.inc", "#if __GNUC__ >= 5\nchar b[32];\n#endif\n");
    const char *payloads[] = {
        "#define N 8\n#if __GNUC__ >= 5\n#include \"big.h\"\n#endif\nstruct p { char a[N]; };",
        "#ifdef __clang__\n#define DIM [8]\n#else\n#define DIM [32]\n#endif\nstruct p { char a "
        "DIM; };",
        "#ifdef __clang__\n#define T __extension__ long\n#else\n#define T __extension__ "
        "__int128\n#endif\nstruct p { T a[2]; };",
        "#ifdef __clang__\n#define ATTR(x)\n#else\n#define ATTR(x) __attribute__(x)\n#endif\n"
        "#define AL aligned(32)\nstruct p { char a ATTR((AL)); };",
        "#ifdef __clang__\nextern char v[8];\n#else\nextern char v[32];\n#endif\n"
        "struct p { char a[sizeof v]; };",
        "#ifdef __clang__\nextern char v[8];\n#else\nextern char v[32];\n#endif\n"
        "struct p { __typeof__(v) a; };",
        "struct p { int a;\n#include \"members.inc\"\n};",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(payloads); i++) {
        write_file("p.h", text("%s" UNION_PAD, payloads[i]));
        Run run = check("p.h -t x86_64");
        cr_expect_not_null(find_finding(run, "pad-overflow", X86_64), "%s", payloads[i]);
    }
}

Test(gcc, a_budget_under_a_test_is_gccs)
{
    const char *header = "#if __GNUC__ >= 5\n#define N %d\n#else\n#define N %d\n#endif\n"
                         "struct p { char a[32]; };\nstruct w { struct p p; char padding[N - "
                         "sizeof(struct p)]; };\n";
    write_file("p.h", text(header, 64, 16));
    expect_report(check("p.h -t x86_64"), "exit 0\npad default " X86_64 " w p 64 32");
    write_file("p.h", text(header, 16, 64));
    expect_report(check("p.h -t x86_64"), "exit 1\npad default " X86_64
                                          " w p 16 32\nerror pad-overflow default " X86_64 " w");
}

Test(gcc, a_declaration_that_only_gcc_sees_counts)
{
    const char *hidden[] = {"int f(int);", "extern int level;", "struct s { int a; };",
                            "typedef struct { int a; } t;"};
    for (size_t i = 0; i < G_N_ELEMENTS(hidden); i++) {
        write_file("gcc.h", text("int g(void);\n#if __GNUC__ >= 5\n%s\n#endif\n", hidden[i]));
        expect_text(verdict_of(diff("gcc.h gcc.h -t x86_64"), X86_64), "same");
        write_file("none.h", text("int g(void);\n#if __GNUC__ >= 99\n%s\n#endif\n", hidden[i]));
        expect_text(verdict_of(diff("none.h gcc.h -t x86_64"), X86_64), "compatible");
    }
    write_file("p.h", "struct p { char a[8]; };" UNION_PAD "#ifndef __clang__\n"
                      "union v { struct p p; char padding[4]; };\n#endif\n");
    expect_status(check("p.h -t x86_64"), 1);
}

Test(gcc, a_prototype_that_differs_for_gcc_is_gccs)
{
    const char *header =
        "#if __GNUC__ >= 5\n#define T %s\n#else\n#define T long\n#endif\nT h(T);\n";
    write_file("same.h", text(header, "long"));
    expect_report(diff("same.h same.h -t x86_64"), "exit 0");
    write_file("other.h", text(header, "double"));
    expect_status(diff("same.h other.h -t x86_64"), 1);
}

Test(gcc, packing_under_a_test_leaves_enums_alone)
{
    write_file(
        "e.h",
        "#if __GNUC__ >= 4\n#pragma pack(push, 1)\n#pragma pack(pop)\n#endif\nenum { A };\n");
    expect_report(diff("e.h e.h -t x86_64"), "exit 0");
}
