/* Build trees made by the real tools, always in a folder with a space in its name. */
#include "support/support.h"

#define AUTOMAKE_IN_SOURCE "autoreconf -i && ./configure"
#define AUTOMAKE_OUT_OF_SOURCE "autoreconf -i && mkdir out && cd out && ../configure"

static const char overflow[] = "exit 1\n"
                               "pad default " X86_64 " slot item 32 16\n"
                               "pad default " I686 " slot item 32 40\n"
                               "error pad-overflow default " I686 " slot";

static void make_tree(const char *tool, const char *configure)
{
    must("mkdir 'my project' && cd 'my project' && "
         "cp -R \"$ROOT/tests/buildtree/inputs/common/.\" \"$ROOT/tests/buildtree/inputs/%s/.\" . "
         "&& %s",
         tool, configure);
}

static const char *tree_state(void)
{
    return must("find 'my project' -printf '%%p %%s %%T@\\n' | sort");
}

static void expect_overflow_in(const char *tree)
{
    const char *before = tree_state();
    expect_report(check("'my project/%s'", tree), overflow);
    expect_report(shell("cd 'my project/%s' && abicheck check --format json", tree), overflow);
    cr_expect_str_eq(tree_state(), before, "the check changed the tree");
}

/* Many projects include config.h from each .c file, and from no header. */
static void expect_overflow_however_config_is_included(const char *tree)
{
    expect_overflow_in(tree);
    must("sed -i '/#include \"config.h\"/d' 'my project/include/slot.h'");
    expect_overflow_in(tree);
}

Test(trees, automake_in_source)
{
    make_tree("automake", AUTOMAKE_IN_SOURCE);
    expect_overflow_however_config_is_included(".");
}

Test(trees, automake_out_of_source)
{
    make_tree("automake", AUTOMAKE_OUT_OF_SOURCE);
    expect_overflow_however_config_is_included("out");
}

Test(trees, automake_built_and_out_of_date)
{
    make_tree("automake", AUTOMAKE_IN_SOURCE " && make && touch configure.ac src/Makefile.am");
    expect_overflow_in(".");
}

Test(trees, cmake_in_source)
{
    make_tree("cmake", "cmake .");
    expect_overflow_however_config_is_included(".");
}

Test(trees, cmake_out_of_source)
{
    make_tree("cmake", "cmake -B 'out dir'");
    expect_overflow_however_config_is_included("out dir");
}

Test(trees, meson)
{
    make_tree("meson", "meson setup out");
    expect_overflow_however_config_is_included("out");
}

Test(trees, contract_in_the_source_folder_names_another_tree)
{
    make_tree("cmake", "cmake -B out && sed -i s/COUNTERS=2/COUNTERS=1/ CMakeLists.txt && "
                       "cmake -B small");
    write_file("my project/abicheck.yaml", "targets: [i686]\n"
                                           "configurations:\n"
                                           "  default:\n"
                                           "  small: {tree: small}\n");
    expect_report(check("'my project/out'"), "exit 1\n"
                                             "pad default " I686 " slot item 32 40\n"
                                             "pad small " I686 " slot item 32 20\n"
                                             "error pad-overflow default " I686 " slot");
}

Test(trees, unconfigured_tree_is_refused_with_the_fix)
{
    const char *tools[][2] = {{"automake", "configure"}, {"cmake", "cmake"}, {"meson", "meson"}};
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        make_tree(tools[i][0], "true");
        Run run = shell("abicheck check 'my project'");
        expect_status(run, 2);
        expect_has(run.err, tools[i][1]);
        must("rm -r 'my project'");
    }
}
