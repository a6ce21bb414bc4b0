/* The GitHub recipes under actionlint, and the action's own build. */
#include "support/support.h"

Test(action, workflows_pass_actionlint)
{
    cr_assert(g_find_program_in_path("actionlint"),
              "actionlint is not on PATH, and Debian 12 has no package of it; conda-forge has one");
    make_project("cmake");
    must("git init -q && mkdir -p .github/workflows");
    append_recipe("GitHub Actions", ".github/workflows/abi.yml");
    append_recipe("Many machines", ".github/workflows/matrix.yml");
    expect_status(shell("actionlint"), 0);
    Run misspelt = shell("sed -i s/arguments:/argument:/ .github/workflows/abi.yml && actionlint");
    expect_status(misspelt, 1);
    expect_has(misspelt.out, "\"argument\" is not defined");
}

Test(action, builds_abicheck_where_it_is_missing)
{
    make_project("cmake");
    append_recipe("GitHub Actions", "abi.yml");
    must("for part in Makefile abi packaging scripts src tests; do cp -R \"$ROOT/$part\" "
         ".abicheck; done");
    Run run = shell("PATH=/usr/bin:/bin CFLAGS=-O0 " WORKFLOW " abi.yml abi");
    expect_status(run, 1);
    expect_has(run.out, "::error file=include/slot.h,line=15,");
}
