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

Test(trees, a_part_of_a_makefile_is_no_header)
{
    make_tree("cmake", "cmake -B out && echo 'SOURCES = $(wildcard *.c)' >Makefile.inc && "
                       "echo 'SET(SOURCES a.c)' >out/Makefile.inc.cmake");
    expect_overflow_in("out");
}

Test(trees, meson)
{
    make_tree("meson", "meson setup out");
    expect_overflow_however_config_is_included("out");
}

Test(trees, contract_in_the_source_folder_names_another_tree)
{
    make_tree("cmake", "sed -i 's/COUNTERS=2/COUNTERS=${COUNT}/' CMakeLists.txt && "
                       "cmake -B out -DCOUNT=2 && cmake -B small -DCOUNT=1");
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

static void make_folders(const char *makefile, const char *source)
{
    write_file("configure.ac",
               "AC_INIT([p], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\nAC_PROG_CXX\n"
               "AC_SUBST([WIDE], [-DBIG])\nAC_CONFIG_FILES([Makefile a/Makefile "
               "b/Makefile])\nAC_OUTPUT\n");
    write_file("Makefile.am", "SUBDIRS = a b\n");
    write_file("a/Makefile.am", "bin_PROGRAMS = a\n");
    write_file("a/slot.h", "struct item { int id;\n#ifdef BIG\nchar more[96];\n#endif\n};\n"
                           "union slot { struct item i; char pad[64]; };\n");
    write_file("a/a.c", "#include \"slot.h\"\n");
    write_file("b/Makefile.am", makefile);
    write_file("b/b.c", source);
    write_file("b/c.cc", "#include \"../a/slot.h\"\nclass c {};\n");
    must("autoreconf -i && ./configure");
}

Test(trees, another_folders_flags_and_macros_count)
{
    const char *fails = "exit 1\nany pad *\nerror pad-overflow * slot";
    make_folders(
        "bin_PROGRAMS = b c\nc_SOURCES = c.cc\nb_CPPFLAGS = -DOTHER\nc_CXXFLAGS = -DOTHER\n",
        "#include \"../a/slot.h\"\n");
    expect_report(check("-t x86_64 ."), "exit 0\nany pad *");
    must("cp b/Makefile was && sed -i 's/^b_CPPFLAGS =/& $(WIDE)/' b/Makefile");
    expect_report(check("-t x86_64 ."), fails);
    must("sed 's/^c_CXXFLAGS =/& $(WIDE)/' was >b/Makefile");
    expect_report(check("-t x86_64 ."), fails);
    must("cp was b/Makefile && sed -i '1i #define BIG' b/b.c");
    expect_report(check("-t x86_64 ."), fails);
}

Test(trees, machine_flags_count_on_each_target_whose_configure_gives_them)
{
    make_folders("bin_PROGRAMS = b\nb_CFLAGS = -mavx\n", "#include \"../a/slot.h\"\n");
    must("sed -i s/BIG/__AVX__/ a/slot.h");
    expect_report(check("-t x86_64 -t i686 ."),
                  "exit 1\nany pad *\nerror pad-overflow default " X86_64 " slot\n"
                  "error pad-overflow default " I686 " slot");
}

Test(trees, a_header_yet_to_be_generated_is_made_by_its_rule)
{
    make_folders(
        "bin_PROGRAMS = b\nBUILT_SOURCES = made.h\nmade.h: make.sh\n\tsh $(srcdir)/make.sh >$@\n",
        "#include \"made.h\"\n");
    write_file("b/make.sh", "echo '#define VERSION 1'\n");
    expect_report(check("-t x86_64 ."), "exit 0\nany pad *");
    write_file("b/make.sh", "echo 'union u { long a[9]; char pad[8]; };'\n");
    expect_report(check("-t x86_64 ."),
                  "exit 1\nany pad *\nerror pad-overflow default " X86_64 " u");
    write_file("b/make.sh", "echo 'no table' >&2; exit 1\n");
    expect_report(check("-t x86_64 ."), "exit 2\nany pad *\nerror not-checked - - made.h");
    must("test ! -e b/made.h");
}
