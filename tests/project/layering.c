/* The lint check of include direction and circles. */
#include "support/support.h"

static Run check_include(const char *folder, const char *include)
{
    must("rm -rf src");
    write_file(text("src/%s/file.c", folder), text("#include %s\n", include));
    return shell("\"$ROOT/scripts/check-includes\" src");
}

Test(layering, allows_lower_layers)
{
    expect_status(check_include("cli", "\"run/run.h\""), 0);
    expect_status(check_include("pads", "\"pads/rules.h\""), 0);
    expect_status(check_include("clang", "<clang-c/Index.h>"), 0);
}

Test(layering, refuses_all_else)
{
    const char *includes[][2] = {
        {"base", "\"model/type.h\""},      {"diff", "\"report/text.h\""},
        {"model", "\"../cli/cli.h\""},     {"run", "<clang-c/Index.h>"},
        {"headers", "<elfutils/libdw.h>"}, {"stray", "<stdio.h>"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(includes); i++) {
        Run run = check_include(includes[i][0], includes[i][1]);
        expect_status(run, 1);
        expect_has(run.err, text("src/%s/file.c:1: error", includes[i][0]));
    }
}

static Run check_circle(int size)
{
    must("rm -rf src");
    for (int i = 0; i < size; i++)
        write_file(text("src/run/m%d.%c", i, i % 2 ? 'c' : 'h'),
                   text("#include \"run/m%d.h\"\n", (i + 1) % size));
    write_file("src/run/outside.c", "#include \"run/m0.h\"\n");
    return shell("\"$ROOT/scripts/check-includes\" src");
}

Test(layering, lists_circles_and_refuses_large_ones)
{
    Run small = check_circle(3);
    expect_status(small, 0);
    expect_has(small.err, "note: 3 modules include each other");
    Run large = check_circle(4);
    expect_status(large, 1);
    expect_has(large.err, "error: 4 modules include each other");
    expect_lacks(large.err, "outside");
}
