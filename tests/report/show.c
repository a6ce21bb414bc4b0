/* `show`. */
#include "support/support.h"

static const char header[] = "struct inner { char c; long l; };\n"
                             "typedef struct outer { char first; struct inner inner;\n"
                             "    unsigned bits : 3; void *pointer; char last; } outer_t;\n";

/* The text with each run of spaces as one. */
static const char *shown(const char *arguments)
{
    write_file("types.h", header);
    return must("abicheck show %s >text && tr -s ' ' <text", arguments);
}

Test(show, targets_side_by_side)
{
    const char *out = shown("outer types.h");
    expect_has(out, "\n first char 0 1");
    expect_has(out, "* inner struct inner 8 16 4 8");
    expect_has(out, "* (hole) 1 7 1 3");
    expect_has(out, "* bits unsigned int 24:0 3 bits 12:0 3 bits");
    expect_has(out, "* (tail padding) 41 7 21 3");
}

Test(show, a_long_type_is_wrapped)
{
    const char *type =
        "int (*)(const char *, unsigned long long, const char *, unsigned long long, "
        "const char *, unsigned long long, const char *, unsigned long long)";
    write_file("long.h", text("struct table { __typeof__(%s) call; };\n", type));
    must("abicheck show table long.h >out");
    cr_expect_leq(strtol(must("wc -L <out"), NULL, 10), 100);
    expect_has(must("sed -E '/ call /s/( +[0-9]+){6}$//' out | tr -s '\\n ' ' '"), type);
}

Test(show, a_name_may_leave_out_an_inline_namespace)
{
    write_file("r.cpp",
               "namespace n { inline namespace v1 { struct R { int x; }; } }\n"
               "namespace m { struct R { char c; }; namespace in { struct R { short s; }; } }\n"
               "n::R a; m::R b; m::in::R c;\n");
    must("g++ -g -shared -fPIC r.cpp -o r.so");
    expect_text(layouts("n::R r.so"), "n::v1::R 4: x@0+32");
    expect_text(layouts("m::R r.so"), "m::R 1: c@0+8");
    expect_status(shell("abicheck show other::R r.so"), 2);
    if (reads_cxx(shell("abicheck show n::R r.cpp")))
        expect_text(layouts("n::R r.cpp -t x86_64"), "n::v1::R 4: x@0+32");
}

Test(show, reordering)
{
    expect_has(shown("outer types.h -t x86_64 --format json"), "\"reorder_saves_bytes\": 16");
    expect_has(shown("inner types.h -t x86_64 --format json"), "\"reorder_saves_bytes\": 0");
    write_file("pad.h", "#include \"types.h\"\nunion slot { outer_t o; char padding[40]; };\n");
    Run run = shell("abicheck check pad.h");
    expect_status(run, 1);
    expect_has(run.out, "reorder");
}

Test(show, tag_typedef_and_expansion)
{
    write_file("types.h", header);
    must("gcc -g -fno-eliminate-unused-debug-types -c -x c types.h -o types.o");
    const char *inputs[] = {"types.h -t x86_64", "types.o"};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        expect_text(layouts("'struct inner' %s", inputs[i]), "inner 16: c@0+8 l@64+64");
        expect_has(layouts("outer_t %s", inputs[i]), " 48: first@0+8 inner@64+128 bits@192+3");
        expect_has(layouts("outer --expand %s", inputs[i]), "inner.l@128+64");
        Run run = shell("abicheck show outre %s", inputs[i]);
        expect_status(run, 2);
        expect_has(run.err, "did you mean 'outer'");
    }
}

Test(show, a_definition_among_macros_and_branches)
{
    write_file("lib/a.h", "#define ALIGNED(n) __attribute__((aligned(n)))\n#define BEGIN(x)\n"
                          "BEGIN(a) typedef struct ALIGNED(8) { int x; } aligned_t;\n"
                          "BEGIN(b) typedef struct hidden *handle_t;\n");
    write_file("lib/b.h", "#ifdef WIDE\nstatic inline int f(long n) {\n#else\n"
                          "static inline int f(int n) {\n#endif\n    return n; }\n"
                          "struct late { short s; };\n");
    write_file("lib/broken.h", "#error a file that only uses a type is not read\n"
                               "struct late *use(aligned_t a);\n");
    expect_text(layouts("aligned_t lib -t x86_64"), "aligned_t 8: x@0+32");
    expect_text(layouts("late lib -t x86_64"), "late 2: s@0+16");
    expect_has(shell("abicheck show handel_t lib").err, "did you mean 'handle_t'");
}

Test(show, aligned_typedef)
{
    write_file("t.c", "typedef struct { int a, b; } pair __attribute__((aligned(8))); pair p;\n");
    must("gcc -g -c t.c && cp t.c t.h");
    expect_has(must("abicheck show pair t.o --format json"), "\"align_bytes\": 8");
    expect_has(must("abicheck show pair t.h -t x86_64 --format json"), "\"align_bytes\": 8");
}

Test(show, type_inside_a_function)
{
    write_file("f.c", "int f(void) { { struct local { int a, b; } l = {0}; return l.b; } }\n");
    must("gcc -g -c f.c");
    expect_text(layouts("local f.o"), "local 8: a@0+32 b@32+32");
}

Test(show, typedef_of_a_struct_that_another_unit_defines)
{
    write_file("user.c", "typedef struct item item_t; item_t *handle;\n");
    build_binaries("gcc -g -shared user.c first.c -o both.so && gcc -g -c user.c");
    expect_has(layouts("item_t both.so"), " 24: id@0+64 name@64+128");
    Run run = shell("abicheck show item_t user.o 2>&1");
    expect_status(run, 2);
    expect_has(run.out, "not defined");
}

Test(show, a_pattern_does_not_skip_a_layout_that_is_unknown)
{
    write_file("my.h", "struct my_fixed { int x; };\nstruct my_declared;\n"
                       "struct my_atomic { _Atomic struct { char a[3]; } b; };\n");
    Run run = shell("program=$(command -v abicheck); PATH=$PWD \"$program\" show 'my_*' my.h 2>&1");
    expect_status(run, 2);
    expect_has(run.out, "struct my_fixed");
    expect_has(run.out, "the layout of my_atomic is not known");
    expect_lacks(run.out, "my_declared");
}

Test(show, a_base_keeps_the_dots_in_its_name)
{
    write_file("log.cpp", "template <class F> struct Hook { F *call; };\n"
                          "struct Log : Hook<void(int, ...)> { int level; } log_;\n");
    must("g++ -g -c log.cpp");
    expect_has(must("abicheck show Log log.o"), "(base Hook<void");
}
