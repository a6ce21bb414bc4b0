/* Where a code review shows a finding. */
#include "support/support.h"

#define PAD                                                                                        \
    "struct item { long n[9]; };\n"                                                                \
    "struct slot { struct item i; char pad[64 - sizeof(struct item)]; };\n"

static void expect_place(const char *folder, const char *command, const char *place)
{
    expect_text(must("cd %s && abicheck %s --format gitlab | "
                     "jq -r '.[0].location | \"\\(.path):\\(.lines.begin)\"'",
                     folder, command),
                place);
}

Test(places, a_generated_header_is_placed_in_its_template)
{
    write_file("repo/lib/include/api.h.in", "#define VERSION \"@PROJECT_NAME@\"\n" PAD);
    write_file("repo/lib/a.c", "#include \"api.h\"\n");
    write_file("repo/lib/CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.13)\nproject(a C)\n"
               "configure_file(include/api.h.in made/api.h)\nadd_library(a a.c)\n"
               "target_include_directories(a PRIVATE ${PROJECT_BINARY_DIR}/made)\n");
    must("git init -q repo && cmake -S repo/lib -B build");
    expect_place(".", "check build", "lib/include/api.h.in:3");
    expect_place("build", "check", "lib/include/api.h.in:3");
}

Test(places, configure_adds_a_line_to_a_generated_header)
{
    make_project("automake");
    write_file("include/api.h.in", "#undef SIZEOF_LONG\n" PAD);
    must("sed -i 's|\\[config.h\\]|[config.h include/api.h]|' configure.ac && "
         "echo '#include \"include/api.h\"' >src/slot.c && rm include/slot.h && "
         "autoreconf -i && mkdir build && cd build && ../configure");
    expect_place("build", "check", "include/api.h.in:3");
}

Test(places, paths_start_at_the_top_of_the_checkout)
{
    write_file("top/sub/include/api.h", PAD);
    expect_place("top", "check sub/include", "sub/include/api.h:2");
    must("git init -q top");
    expect_place("top/sub/include", "check api.h", "sub/include/api.h:2");
    must("git init -q top/sub");
    expect_place("top", "check sub/include", "sub/include/api.h:2");
    expect_place("top/sub", "check include", "include/api.h:2");
}

Test(places, a_change_is_placed_in_the_new_release)
{
    write_file("old/api.h", "struct s { int a; };\nint f(struct s *s) { return s->a; }\n");
    write_file("new/src/api.h",
               "\n\nstruct s { int b, a; };\nint f(struct s *s) { return s->a; }\n");
    must("git init -q old && git init -q new && cc -g -shared -xc old/api.h -o old/lib.so && "
         "mkdir new/build && cd new/build && cc -g -shared -xc ../src/api.h -o lib.so");
    expect_place(".", "diff old/api.h new/src/api.h", "src/api.h:3");
    expect_place("new", "diff ../old/lib.so build/lib.so", "src/api.h:3");
}
