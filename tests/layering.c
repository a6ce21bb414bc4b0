/* The lint check of include direction. */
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
    expect_status(check_include("check", "\"check/pads.h\""), 0);
    expect_status(check_include("headers", "<clang-c/Index.h>"), 0);
}

Test(layering, refuses_all_else)
{
    const char *includes[][2] = {
        {"base", "\"model/type.h\""},      {"check", "\"report/text.h\""},
        {"model", "\"../cli/cli.h\""},     {"run", "<clang-c/Index.h>"},
        {"headers", "<elfutils/libdw.h>"}, {"stray", "<stdio.h>"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(includes); i++) {
        Run run = check_include(includes[i][0], includes[i][1]);
        expect_status(run, 1);
        expect_has(run.err, text("src/%s/file.c:1: error", includes[i][0]));
    }
}
