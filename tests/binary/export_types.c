/* Each export has its type or the reason why not, and a baseline keeps both. */
#include "support/support.h"

#include <string.h>

#define LINK " -shared -fPIC -Wl,-z,noexecstack -o l.so"

static json_t *stored(const char *commands, const char *arguments)
{
    must("rm -rf base && %s && abicheck baseline %s -o base", commands, arguments);
    expect_status(validate_baselines("base/*.json"), 0);
    must("abicheck baseline base -o again --force && diff -r base again");
    return json_loads(must("cat base/*.json"), 0, NULL);
}

static const json_t *named(const json_t *baseline, const char *list, const char *name)
{
    const json_t *entries = json_object_get(baseline, list);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (strcmp(string_at(json_array_get(entries, i), "name"), name) == 0)
            return json_array_get(entries, i);
    return NULL;
}

/* `type` is NULL for none; `gap` is a part of the reason, or NULL for none. */
static const json_t *expect_export(const json_t *baseline, const char *name, const char *type,
                                   const char *gap)
{
    const json_t *entry = named(baseline, "functions", name);
    entry = entry ? entry : named(baseline, "objects", name);
    cr_assert(entry, "%s is not exported", name);
    const char *has_type = json_string_value(json_object_get(entry, "type"));
    const char *has_gap = json_string_value(json_object_get(entry, "type_gap"));
    cr_expect(g_strcmp0(has_type, type) == 0 && (gap ? has_gap && strstr(has_gap, gap) : !has_gap),
              "%s", json_dumps(entry, 0));
    return entry;
}

static json_t *beside_a_full_unit(const char *compile)
{
    write_file("full.c", "int full(void) { return 1; }\n");
    return stored(text("%s -fPIC -c -o part.o && gcc -g full.c part.o" LINK, compile), "l.so");
}

Test(export_types, units_without_types)
{
    write_file("a.c", "int count; int twice(int x) { return 2 * x; }\n");
    static const char *const builds[][2] = {
        {"gcc", "without -g"},
        {"gcc -g1", "-g1"},
        {"gcc -g1 -gno-record-gcc-switches", "-g1"},
        {"gcc -g1 -O2 -flto", "-g"},
        {CLANG " -gline-tables-only", "-gline-tables-only"},
        {CLANG " -gline-tables-only -fdebug-info-for-profiling", "-gline-tables-only"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
        json_t *baseline = beside_a_full_unit(text("%s a.c", builds[i][0]));
        expect_export(baseline, "twice", NULL, builds[i][1]);
        expect_export(baseline, "count", NULL, "-g");
        expect_export(baseline, "full", "int (void)", NULL);
    }
}

Test(export_types, a_full_unit_that_needs_no_type)
{
    write_file("a.c", "void nothing() {}\n");
    expect_export(beside_a_full_unit("gcc -g a.c"), "nothing", "void (void)", NULL);
    expect_export(beside_a_full_unit("gcc -g -O2 -flto a.c"), "nothing", "void (void)", NULL);
    expect_export(beside_a_full_unit(CLANG " -g a.c"), "nothing", "void (void)", NULL);
}

Test(export_types, a_member_of_an_archive)
{
    write_file("a.c", "int a(void) { return 1; }\n");
    write_file("b.c", "int b(void) { return 1; }\n");
    json_t *baseline = stored("gcc -g -c a.c && gcc -c b.c && ar rc l.a a.o b.o", "l.a");
    expect_export(baseline, "a", "int (void)", NULL);
    expect_export(baseline, "b", NULL, "without -g");
}

Test(export_types, omitted_structs)
{
    write_file("api.h", "struct s { int a; }; typedef struct { int z; } T; struct handle;\n");
    write_file("a.c", "#include \"api.h\"\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
                      "void init(struct s *p) {} void set(T *p) {} void use(struct handle *p) {}\n"
                      "int plain(int x) { return x; }\n#ifdef __cplusplus\n}\n#endif\n");
    static const char *const builds[] = {
        "gcc -g -femit-struct-debug-reduced", "gcc -g -O2 -flto -femit-struct-debug-baseonly",
        "gcc -g -femit-struct-debug-detailed=none -gno-record-gcc-switches", CLANG " -g -x c++"};
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
        json_t *baseline = beside_a_full_unit(text("%s a.c", builds[i]));
        expect_export(baseline, "init", "void (struct s *)", "s, which is only declared");
        expect_export(baseline, "set", "void (T *)", "reduced");
        expect_export(baseline, "plain", "int (int)", NULL);
    }
    expect_export(beside_a_full_unit("gcc -g a.c"), "use", "void (struct handle *)", NULL);
    expect_export(beside_a_full_unit(CLANG " -g a.c"), "use", "void (struct handle *)", NULL);
    write_file("api.c", "#include \"api.h\"\nstruct s one;\n");
    expect_export(stored("gcc -g -femit-struct-debug-reduced a.c api.c" LINK, "l.so"), "init",
                  "void (struct s *)", NULL);
}

Test(export_types, other_languages)
{
    write_file("a.f90", "subroutine solve(n) bind(c)\ninteger n\nn = 1\nend\n");
    write_file("a.cc", "int twice(int x) { return 2 * x; }\n");
    expect_export(beside_a_full_unit("gfortran -g a.f90"), "solve", NULL, "another language");
    expect_export(beside_a_full_unit("gfortran -g -O2 -flto a.f90"), "solve", NULL, "");
    expect_export(beside_a_full_unit(CLANG " -g a.cc"), "_Z5twicei", "int (int)", NULL);
}

Test(export_types, indirect_functions)
{
    write_file(
        "a.c",
        "static int impl(long x) { return x; }\n"
        "static int (*exact(void))(long) { return impl; }\n"
        "static void *vague(void) { return impl; }\n"
        "static void (*generic(void))(void) { return (void (*)(void))impl; }\n"
        "int by_result(long) __attribute__((ifunc(\"exact\")));\n"
        "int by_nothing(long) __attribute__((ifunc(\"vague\")));\n"
        "int by_generic(long) __attribute__((ifunc(\"generic\")));\n"
        "void *namesake(void) { return impl; }\n"
        "__asm__(\".type namesake, %gnu_indirect_function\");\n"
        "void *declared(void) { return impl; }\n"
        "__asm__(\".type declared, %gnu_indirect_function; .globl other; .set other, declared\");\n"
        "__attribute__((target_clones(\"avx2\", \"default\"))) int cloned(int x) { return x; }\n");
    write_file("b.c", "int declared(long); int call(void) { return declared(1) + 1; }\n");
    json_t *baseline = stored("gcc -w -g -O2 -fno-ipa-icf a.c b.c" LINK, "l.so");
    expect_export(baseline, "by_result", "int (long)", NULL);
    expect_export(baseline, "by_nothing", NULL, "IFUNC");
    expect_export(baseline, "by_generic", NULL, "IFUNC");
    expect_export(baseline, "namesake", NULL, "IFUNC");
    expect_export(baseline, "declared", "int (long)", NULL);
    expect_export(baseline, "other", "int (long)", NULL);
    expect_export(baseline, "cloned", "int (int)", NULL);
    expect_export(baseline, "cloned.resolver", "void *(void)", NULL);
}

Test(export_types, assembly)
{
    write_file("a.S", ".text\n.globl sized, bare\n.type sized, @function\nsized: ret\n.size sized, "
                      "1\nbare: ret\n");
    static const char *const builds[] = {"gcc -g a.S", "gcc -gdwarf-4 a.S", CLANG " -g a.S"};
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
        json_t *baseline = beside_a_full_unit(builds[i]);
        cr_expect(json_object_get(expect_export(baseline, "sized", NULL, NULL), "assembly"));
        cr_expect(json_object_get(expect_export(baseline, "bare", NULL, NULL), "assembly"));
        cr_expect_not(json_object_get(named(baseline, "functions", "full"), "assembly"));
    }
    expect_export(beside_a_full_unit("gcc a.S"), "sized", NULL, "without -g");
}

Test(export_types, aliases)
{
    write_file("a.c", "__thread int first = 1; __thread long local = 2; short plain = 3;\n"
                      "int twice(int x) { return 2 * x; }\n"
                      "__asm__(\".globl local2, plain2, twice2; .set local2, local;\"\n"
                      "        \".set plain2, plain; .set twice2, twice\");\n");
    json_t *baseline = beside_a_full_unit("gcc -g a.c");
    expect_export(baseline, "local2", "long", NULL);
    expect_export(baseline, "plain2", "short", NULL);
    expect_export(baseline, "twice2", "int (int)", NULL);
}

static bool is_of_system(const json_t *baseline, const char *name)
{
    cr_assert(named(baseline, "types", name), "no %s", name);
    return json_object_get(named(baseline, "types", name), "system");
}

Test(export_types, a_staged_header_is_the_projects)
{
    must("mkdir -p pkg/usr/include root/usr/include/bits");
    write_file("pkg/usr/include/api.h",
               "#include <time.h>\nstruct job { struct tm when; };\nint run(struct job *);\n");
    write_file("a.c", "#include <api.h>\nint run(struct job *job) { return 0; }\n");
    const char *build = "gcc -g -I\"$PWD/pkg/usr/include\" a.c" LINK;
    static const char *const inputs[] = {"l.so", "pkg/usr/include -t x86_64"};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        json_t *baseline = stored(build, inputs[i]);
        cr_expect_not(is_of_system(baseline, "struct job"));
        cr_expect(is_of_system(baseline, "struct tm"));
    }
    write_file("root/usr/include/bits/tm.h", "struct tm { int second; };\n");
    write_file("root/usr/include/time.h", "#include <bits/tm.h>\n");
    build = "cp pkg/usr/include/api.h root/usr/include && gcc -g -Iroot/usr/include a.c" LINK;
    cr_expect(is_of_system(stored(build, "l.so"), "struct job"));
    json_t *listed = stored(build, "l.so --public-headers pkg/usr/include");
    cr_expect_not(is_of_system(listed, "struct job"));
    cr_expect(is_of_system(listed, "struct tm"));
}
