/* Trees where one way of reading a header fits and the way that the build reads it does not. */
#include "support/support.h"

#define SLOT                                                                                       \
    "struct item { char bytes[BYTES]; };\nunion slot { struct item item; char pad[64]; };\n"
#define SLOT_WITH_DEFAULT "#ifndef BYTES\n#define BYTES 8\n#endif\n" SLOT

static void expect_overflow(const char *tree)
{
    expect_report(check("-t x86_64 %s", tree), "exit 1\n"
                                               "pad default " X86_64 " slot item 64 100\n"
                                               "error pad-overflow default " X86_64 " slot");
}

static void make_cmake_tree(const char *targets)
{
    write_file("CMakeLists.txt",
               text("cmake_minimum_required(VERSION 3.16)\nproject(edge C)\n%s\n", targets));
    must("cmake -B out");
}

Test(pad_edges, a_later_source_sets_a_macro)
{
    write_file("slot.h", SLOT_WITH_DEFAULT);
    write_file("a.c", "#include \"slot.h\"\n");
    write_file("b.c", "#define BYTES 100\n#include \"slot.h\"\n");
    make_cmake_tree("add_library(edge a.c b.c)");
    expect_overflow("out");
}

Test(pad_edges, only_a_later_source_includes_the_config_header)
{
    write_file("slot.h", SLOT_WITH_DEFAULT);
    write_file("config.h", "#define BYTES 100\n");
    write_file("a.c", "#include \"slot.h\"\n");
    write_file("b.c", "#include \"config.h\"\n#include \"slot.h\"\n");
    make_cmake_tree("add_library(edge a.c b.c)");
    expect_overflow("out");
}

Test(pad_edges, include_folders_choose_the_config_header)
{
    must("mkdir small large");
    write_file("slot.h", "#ifndef SLOT_H\n#define SLOT_H\n#include <config.h>\n" SLOT "#endif\n");
    write_file("small/config.h", "#define BYTES 8\n");
    write_file("large/config.h", "#define BYTES 100\n");
    write_file("a.c", "#include \"slot.h\"\n");
    write_file("b.c", "#include \"slot.h\"\n");
    make_cmake_tree("add_library(a a.c)\ntarget_include_directories(a PRIVATE small)\n"
                    "add_library(b b.c)\ntarget_include_directories(b PRIVATE large)");
    expect_overflow("out");
}

Test(pad_edges, the_first_include_is_not_live)
{
    write_file("slot.h", SLOT_WITH_DEFAULT);
    write_file("a.c", "#ifdef _WIN32\n#include \"slot.h\"\n#else\n"
                      "#define BYTES 100\n#include \"slot.h\"\n#endif\n");
    make_cmake_tree("add_library(edge a.c)");
    expect_overflow("out");
}

Test(pad_edges, a_handwritten_makefile_passes_its_own_variable)
{
    write_file("slot.h", SLOT_WITH_DEFAULT);
    write_file("a.c", "#include \"slot.h\"\n");
    write_file("configure.ac",
               "AC_INIT([edge], [1])\nAC_PROG_CC\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n");
    write_file("Makefile.in", "CC = @CC@\nSIZES = -DBYTES=100\nall: a.o\n"
                              ".c.o:\n\t@echo compiling\n\t$(CC) -o $@ \\\n\t  -DLIST='a;b' "
                              "$(SIZES) -c `test -f $< || echo ./`$<\n");
    must("autoconf && ./configure");
    expect_overflow(".");
}

Test(pad_edges, a_pad_in_a_compiled_source)
{
    write_file("a.c", "int f(int x)\n{\n#if 1\n    if (x) {\n#else\n    if (!x) {\n#endif\n"
                      "    }\n    return x;\n}\n" SLOT);
    write_file("unused.c", "#include <windows.h>\n" SLOT);
    make_cmake_tree("add_library(small a.c)\ntarget_compile_definitions(small PRIVATE BYTES=8)\n"
                    "add_library(large a.c)\ntarget_compile_definitions(large PRIVATE BYTES=100)");
    expect_overflow("out");
}

Test(pad_edges, a_pad_in_an_included_fragment)
{
    write_file("slot.inc", SLOT);
    write_file("a.c", "#define BYTES 100\n#include \"slot.inc\"\n");
    make_cmake_tree("add_library(edge a.c)");
    expect_overflow("out");
}

Test(pad_edges, sources_outside_the_cmake_folder)
{
    must("mkdir -p build/cmake lib include");
    write_file("include/slot.h", SLOT);
    write_file("lib/a.c", "#define BYTES 100\n#include <slot.h>\n");
    write_file("build/cmake/CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.16)\nproject(edge C)\n"
               "include_directories(../../include)\nadd_library(edge ../../lib/a.c)\n");
    must("cmake -S build/cmake -B out");
    expect_overflow("out");
}

Test(pad_edges, a_header_without_a_guard_macro_is_read_twice)
{
    write_file("slot.h", "#pragma once\n#ifdef LARGE\nenum { BYTES = 100 };\n#else\n"
                         "enum { BYTES = 8 };\n#endif\n" SLOT);
    write_file("config.h", "#define LARGE\n");
    write_file("a.c", "#include \"slot.h\"\n");
    write_file("b.c", "#include \"config.h\"\n#include \"slot.h\"\n");
    make_cmake_tree("add_library(edge a.c b.c)");
    expect_overflow("out");
}

Test(pad_edges, a_macro_does_not_reach_the_next_header)
{
    write_file("a.h", "#define SMALL\n");
    write_file("b.h", "#ifdef SMALL\n#define BYTES 8\n#else\n#define BYTES 100\n#endif\n" SLOT);
    expect_overflow("a.h b.h");
}

Test(pad_edges, packing_does_not_reach_the_next_header)
{
    write_file("a.h", "#pragma pack(1)\n");
    write_file("b.h", "struct item { struct { char c; short s; } pairs[25]; };\n"
                      "union slot { struct item item; char pad[64]; };\n");
    expect_overflow("a.h b.h");
}
