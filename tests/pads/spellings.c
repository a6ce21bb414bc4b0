/* Every way to write a pad is found, and the text filter loses none that the parser finds. */
#include "support/support.h"

#include <string.h>

/* Each is about a type T of 48 bytes, and a limit N. */
static const char *const spellings[] = {
    "_Static_assert(sizeof(T) <= N, \"\");",
    "#include <assert.h>\nstatic_assert(N >= sizeof(T), \"\");",
    "_Static_assert(sizeof(T) < N + 1, \"\");",
    "_Static_assert(!(sizeof(T) > N), \"\");",
    "_Static_assert(sizeof(int) == 4 && sizeof(T) <= N, \"\");",
    "_Static_assert(sizeof(char) != 1 || sizeof(T) <= N, \"\");",
    "typedef struct { char b[N]; } room;\n_Static_assert(sizeof(T) <= sizeof(room), \"\");",
    "#define FITS(t, n) _Static_assert(sizeof(t) <= n, #t)\nFITS(T, N);",
    "struct holder { int a; _Static_assert(sizeof(T) <= N, \"\"); };",
    ("static inline int f(int a)\n{\n    if (a) {\n        _Static_assert(sizeof(T) <= N, \"\");\n "
     " "
     "  }\n    return a;\n}"),
    ("static inline void f(T *t)\n{\n    _Static_assert(sizeof *t <= N, \"\");\n    "
     "struct { char b[t->a[0]]; } only_for_gcc;\n}"),
    "static inline void f(void)\n{\n    DEPENDENCY_BUG_ON(sizeof(T) > N);\n}",
    ("#define CHECK do { _Static_assert(sizeof(T) <= N, \"\"); } while (0)\nstatic inline int "
     "f(void)\n{\n    CHECK;\n    return 0;\n}"),
    "typedef char fits[sizeof(T) <= N ? 1 : -1];",
    "#define STATIC(e) void static_check(int failed[1 - 2 * !(e)])\nSTATIC(sizeof(T) <= N);",
    "union u { T t; char dummy[N]; };",
    "typedef char bytes[N];\nunion u { T t; bytes padding; };",
    "#define UNION union\nUNION u { T t; char raw[N]; };",
    "#define BEGIN(n) union n {\n#define END };\nBEGIN(u) T t; char storage[N]; END",
    "struct w { T t; char pad[N - sizeof(T)]; };",
    "#define BEGIN(n) struct n {\n#define END };\nBEGIN(w) T t; char rest[N - sizeof(T)]; END",
    "#define ARRAY(n, length) char n[length]\nstruct w { T t; ARRAY(rest, N - sizeof(T)); };",
    ("#define ALIGNED(n) __attribute__((aligned(n)))\nstruct ALIGNED(1) w { T t; char rest[N - "
     "sizeof(T)]; };"),
    "enum { USED = sizeof(T), LEFT = N - USED };\nstruct w { T t; char rest[LEFT]; };",
    ("#define JOIN(a, b) a##b\n#define ROOM_T (N - sizeof(T))\nstruct w { T t; char "
     "rest[JOIN(ROOM_, T)]; };"),
    "struct w { T t; char rest[DEPENDENCY_ROOM(T)]; };",
    "DEPENDENCY_WRAP(w, T);",
    ("static inline int f(int a)\n{\n#ifdef N\n    if (a) {\n#else\n    if (!a) {\n#endif\n a++; "
     "}\n return a; }\n"
     " struct w { T t; char rest[N - sizeof(T)]; };"),
    "#define REST \"rest.def\"\nstruct w { T t;\n#include REST\n};",
    "struct w { T t;\n#include \"rest.def\"\n};",
};

static void write_project(const char *spelling, int limit, const char *line_end)
{
    must("mkdir -p inc dep");
    write_file("dep/dep.h",
               "#define DEPENDENCY_ROOM(t) (N - sizeof(t))\n"
               "#define DEPENDENCY_WRAP(n, t) struct n { t it; char rest[N - sizeof(t)]; }\n"
               "#define DEPENDENCY_BUG_ON(c) ((void)sizeof(char[1 - 2 * !!(c)]))\n");
    write_file("inc/rest.def", "char rest[N - sizeof(T)];\n");
    write_file(
        "inc/type.h",
        text("#pragma once\n#include <dep.h>\n#define N %d\ntypedef struct { int a[12]; } T;\n",
             limit));
    write_file(
        "inc/pad.h",
        g_strjoinv(line_end,
                   g_strsplit(text("// a pad\n#include \"type.h\"\n%s\n", spelling), "\n", -1)));
}

static void expect_figures(const char *spelling, const char *options, int limit)
{
    Run run = check("inc %s -- -Idep", options);
    json_t *pads = json_object_get(parse_json(run), "pads");
    cr_expect(run.status == (limit < 48) && json_array_size(pads) == 2,
              "%s with %d %s: exit %d\n%s%s", spelling, limit, options, run.status, run.out,
              run.err);
    size_t i;
    json_t *pad;
    json_array_foreach (pads, i, pad)
        cr_expect(integer_at(pad, "pad_bytes") == limit && integer_at(pad, "payload_bytes") == 48,
                  "%s with %d\n%s", spelling, limit, run.out);
}

Test(spellings, fit)
{
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        write_project(spellings[i], 64, i % 2 ? "\r" : "\r\n");
        expect_figures(spellings[i], "", 64);
    }
}

Test(spellings, overflow)
{
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        write_project(spellings[i], 40, "\n");
        expect_figures(spellings[i], i % 2 ? "" : "--every-file", 40);
    }
}

Test(spellings, an_exact_size_must_hold)
{
    write_file("s.h", "struct s { long a; };\n_Static_assert(sizeof(struct s) == 8, "
                      "\"\");\n_Static_assert(sizeof(int) == 4, \"\");\n");
    expect_report(check("s.h --verify"),
                  "exit 1\npad default " X86_64 " s s 8 8\npad default " I686 " s s 8 4\n"
                  "error size-assertion default " I686 " s");
}

Test(spellings, a_failed_assertion_is_a_violation_only_if_it_is_about_sizes)
{
    write_file("s.h", "struct s { int a; };\n_Static_assert(1 == 2, \"\");\n");
    expect_report(check("s.h -t x86_64"), "exit 2\nerror parse-error * * s.h");
    write_file("s.h", "#include <assert.h>\nstruct s { int a; };\n_Static_assert(sizeof(struct s) "
                      "% 8 == 0, \"\");\n");
    expect_report(check("s.h -t x86_64 -- -std=c99"), "exit 1\nerror size-assertion * * s.h");
}

Test(spellings, the_size_of_a_pointer_is_not_that_of_a_struct_as_large)
{
    write_file("s.h",
               "struct s { long a; };\n_Static_assert(sizeof(struct s const *) <= 8, \"\");\n"
               "_Static_assert(sizeof(struct s) <= 32, \"\");\n");
    expect_report(check("s.h -t x86_64"), "exit 0\npad default " X86_64 " s s 32 8");
}

Test(spellings, storage_does_not_grow_with_its_payload)
{
    write_file("s.h", "struct t { int a[12]; };\nunion u { struct t t; int w[8]; long double "
                      "align; };\nstruct box { int id; struct t t; };\n");
    write_file("u.yaml", "pads: [{type: t, fits: u}]\n");
    expect_report(check("s.h -t x86_64 -c u.yaml"),
                  "exit 1\npad * * u t 32 48\nerror pad-overflow * * u");
    write_file("box.yaml", "pads: [{type: t, fits: box}]\n");
    expect_report(check("s.h -t x86_64 -c box.yaml"), "exit 2\nerror layout-unknown * * box");
}

Test(spellings, a_view_of_the_same_bytes_excuses_no_change)
{
    write_file("old.h",
               "union v { struct point { int x, y; } p; int at[2]; };\nvoid f(union v *);\n");
    write_file("new.h",
               "union v { struct point { int y, x; } p; int at[2]; };\nvoid f(union v *);\n");
    expect_status(diff("old.h new.h"), 1);
}

Test(spellings, a_budget_for_the_last_members_is_not_the_wrappers_size)
{
    write_file("s.h",
               "struct s { long a[12], b; int c; char f[20 - sizeof(long) - sizeof(int)]; };\n");
    expect_report(check("s.h"), "exit 0\nany pad *");
}
