/* A short run of the trees in tests/generated/. */
#include "support/support.h"

/* Where C++ cannot be read the run must say so, and only trees in C are left to try. */
static const char *languages(void)
{
    write_file("pad.hpp", "struct item { int id; };\nstatic_assert(sizeof(item) <= 8);\n");
    return reads_cxx(check("pad.hpp -t x86_64")) ? "" : "--c-only";
}

Test(generated_trees, check_agrees_with_every_file_and_gcc)
{
    Run run = shell("soak --trees --count 300 --seed 1 %s", languages());
    expect_status(run, 0);
    write_file("counts", run.out);
    /* Sources that agree would prove nothing. */
    expect_text(must("awk '$1 == 300 && $2 >= 150 { print $3, $4 }' counts"), "0 0");
}

Test(generated_trees, a_disagreement_fails_with_its_tree)
{
    Run run = shell("soak --trees --count 2 --c-only --skew=-Dshort=long");
    expect_status(run, 1);
    expect_has(run.out, "free bytes of item_");
    expect_has(run.out, "== source1.c");
}
