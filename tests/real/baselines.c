/* Baselines of large real libraries. */
#include "support/support.h"

static void expect_stable(const char *library)
{
    must("abicheck baseline %1$s -j 1 -o one.json && mkdir elsewhere && cd elsewhere && "
         "cp %1$s copy.so && abicheck baseline copy.so -j 7 -o ../many.json",
         library);
    expect_status(shell("cmp one.json many.json"), 0);
    expect_status(validate_baselines("one.json"), 0);
    Run run = diff("one.json %s", library);
    expect_status(run, 0);
    expect_text(verdict_of(run, X86_64), "same");
    cr_expect_eq(json_array_size(json_object_get(parse_json(run), "findings")), 0, "%s", run.out);
}

Test(real_baselines, glibc)
{
    expect_stable("/lib/" X86_64 "/libc.so.6");
}

Test(real_baselines, libpython)
{
    expect_stable("/usr/lib/" X86_64 "/libpython3.11d.so.1.0");
}

Test(real_baselines, own_source_by_gcc_and_clang)
{
    const char *builds[] = {"gcc -O0", "gcc -O2", CLANG " -O0", CLANG " -O2"};
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++)
        must("%s -g -shared -fPIC -D_GNU_SOURCE -I\"$ROOT/src\" $(pkg-config --cflags glib-2.0) "
             "\"$ROOT\"/src/pads/*.c -o %zu.so",
             builds[i], i);
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(builds); j++)
            expect_report(diff("%zu.so %zu.so", i, j), "exit 0\nany pad *");
}
