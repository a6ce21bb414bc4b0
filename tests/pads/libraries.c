/* `check` on binaries, alone and against their headers. */
#include "support/support.h"

#define LINK "gcc -shared -fPIC first.c second.c -o libslot.so "
#define PAD "pad default " X86_64 " slot item 64 24\n"
#define ERROR(rule, subject) "error " rule " default " X86_64 " " subject "\n"
#define WITH_HEADER "slot.h libslot.so -t x86_64"

Test(libraries, pad_from_dwarf)
{
    build_binaries(LINK "-g && s390x-linux-gnu-gcc -g -c first.c");
    expect_report(check("libslot.so"), "exit 0\n" PAD);
    expect_report(check("first.o"), "exit 0\npad default s390x-linux-gnu slot item 64 24");
    expect_report(check(WITH_HEADER), "exit 0\n" PAD);
}

Test(libraries, union_overflow)
{
    write_file("u.c", "struct item { char bytes[40]; };\n"
                      "union slot { struct item item; char padding[32]; } object;\n");
    must("gcc -g -c u.c");
    expect_report(check("u.o"),
                  "exit 1\npad default " X86_64 " slot item 32 40\n" ERROR("pad-overflow", "slot"));
}

/* clang accepts the negative bound. */
Test(libraries, wrapped_bound_on_32_bit)
{
    build_binaries(CLANG " -target " I686 " -g -DPAD=16 -c first.c");
    expect_report(check("first.o"), "exit 1\npad default " I686 " slot item 16 20\n"
                                    "error pad-overflow default " I686 " slot\nany error *");
}

Test(libraries, wrapper_named_in_contract)
{
    write_file("w.c", "struct item { char bytes[8]; };\n"
                      "struct slot { struct item item; char rest[24]; } object;\n");
    write_file("named.yaml", "pads:\n  - wrapper: slot\n");
    must("gcc -g -c w.c");
    expect_report(check("w.o"), "exit 2\nerror nothing-to-check * * *");
    expect_report(check("w.o -c named.yaml"), "exit 0\npad default " X86_64 " slot item 32 8");
}

Test(libraries, built_with_other_flags)
{
    build_binaries(LINK "-g -DEXTRA");
    expect_report(check(WITH_HEADER), "exit 1\n" PAD ERROR("binary-mismatch", "item"));
    expect_status(check(WITH_HEADER " -- -DEXTRA"), 0);
}

Test(libraries, member_of_another_representation)
{
    build_binaries("sed -i 's/long id/double id/' slot.h && " LINK
                   "-g && sed -i 's/double id/long id/' slot.h");
    expect_report(check(WITH_HEADER), "exit 1\n" PAD ERROR("binary-mismatch", "item"));
}

Test(libraries, symbol_size_when_stripped)
{
    build_binaries(LINK "-s");
    expect_report(check(WITH_HEADER), "exit 0\n" PAD);
    must(LINK "-s -DPAD=128");
    expect_report(check(WITH_HEADER), "exit 1\n" PAD ERROR("symbol-size", "*"));
}

/* Only the units that define the objects lack debug information. */
Test(libraries, symbol_size_with_partial_debug_information)
{
    build_binaries("sed -i /extern/d slot.h && mkdir include && cp slot.h include && "
                   "echo 'extern struct slot first;' >include/objects.h && "
                   "gcc -g -fPIC -c awkward.c && " LINK "awkward.o -DPAD=128");
    expect_report(check("include libslot.so -t x86_64"),
                  "exit 1\n" PAD ERROR("symbol-size", "first"));
}

Test(libraries, one_name_with_two_layouts)
{
    build_binaries("gcc -g -fPIC -c first.c && gcc -g -fPIC -DEXTRA -c second.c && "
                   "gcc -shared *.o -o libslot.so");
    expect_report(check("libslot.so"), "exit 1\nany pad *\n" ERROR("layout-conflict", "item"));
    expect_text(layouts("item libslot.so"),
                "item 24: id@0+64 name@64+128\nitem 32: id@0+64 extra@64+64 name@128+128");
}

Test(libraries, one_header_by_two_paths)
{
    build_binaries("gcc -g -c first.c && gcc -g -DEXTRA -ffile-prefix-map=\"$PWD\"=. -c second.c "
                   "&& ar rc mapped.a *.o && "
                   "mkdir links && ln -s ../slot.h ../second.c links && gcc -g -DEXTRA -c "
                   "links/second.c && ar rc linked.a *.o");
    expect_report(check("mapped.a"), "exit 1\nany pad *\n" ERROR("layout-conflict", "item"));
    expect_report(check("linked.a"), "exit 1\nany pad *\n" ERROR("layout-conflict", "item"));
}

Test(libraries, declarations_of_stripped_objects)
{
    write_file("include/objects.h",
               "typedef struct slot slot_t;\n"
               "extern struct slot a, *pointer, b __attribute__((weak)), array[2];\n"
               "extern slot_t const c;\nextern struct slot function(int x, int other);\n"
               "struct holder { struct slot other; };\n");
    write_file("objects.c",
               "#include \"slot.h\"\nstruct slot a, b, c, *pointer, array[2]; int other;\n");
    build_binaries("cp slot.h include && gcc -shared -s objects.c -o libslot.so");
    Run run = check("include libslot.so -t x86_64");
    expect_report(run, "exit 0\n" PAD);
    cr_expect_eq(json_array_size(json_object_get(parse_json(run), "objects")), 3, "%s", run.out);
}

Test(libraries, stripped_objects_among_macros)
{
    write_file("include/objects.h", "#error a header with no pad is not parsed\n"
                                    "#define API(version)\n#define DEPRECATED(why)\n"
                                    "typedef struct slot slot_t, *handle_t;\n"
                                    "API(1) extern slot_t *pointer, a;\n"
                                    "API(2) extern struct slot b DEPRECATED(\"old\");\n"
                                    "extern handle_t handle;\nstatic struct slot other;\n");
    write_file("objects.c",
               "#include \"slot.h\"\nstruct slot a, b, *pointer, *handle; int other;\n");
    build_binaries("cp slot.h include && gcc -shared -s objects.c -o libslot.so");
    Run run = check("include libslot.so -t x86_64");
    expect_report(run, "exit 0\n" PAD);
    cr_expect_eq(json_array_size(json_object_get(parse_json(run), "objects")), 2, "%s", run.out);
}

Test(libraries, system_types_agree)
{
    write_file("system.c", "#include \"system.h\"\nstruct slot object;\n");
    build_binaries("true");
    const char *builds[][2] = {{X86_64, "gcc"},
                               {X86_64, "gcc -gdwarf-4"},
                               {X86_64, CLANG},
                               {I686, I686 "-gcc"},
                               {"armhf", "arm-linux-gnueabihf-gcc"},
                               {"s390x", "s390x-linux-gnu-gcc"},
                               {"aarch64", "aarch64-linux-gnu-gcc"}};
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
        must("%s -g -c system.c", builds[i][1]);
        expect_report(check("system.h system.o -t %s", builds[i][0]), "exit 0\nany pad *");
    }
}

Test(libraries, namesake_header_in_tree)
{
    write_file("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.13)\nproject(slot C)\n"
               "add_library(slot SHARED first.c)\nadd_library(plugin SHARED plugin/own.c)\n");
    write_file("plugin/slot.h", "struct item { char c; };\n");
    write_file("plugin/own.c", "#include \"slot.h\"\nstruct item own;\n");
    build_binaries("cmake -B out -DCMAKE_BUILD_TYPE=Debug && cmake --build out");
    expect_report(check("out -t x86_64"), "exit 0\n" PAD);
}

Test(libraries, private_namesakes_do_not_conflict)
{
    write_file("own.c", "struct item { char c; } own;\n");
    build_binaries(LINK "-g own.c");
    expect_report(check("libslot.so"), "exit 0\n" PAD);
    expect_report(check(WITH_HEADER), "exit 0\n" PAD);
}

Test(libraries, mixed_with_cxx)
{
    write_file("more.cc", "#include \"slot.h\"\nstruct base { virtual ~base() {} int b; };\n"
                          "struct derived : base { item i; int base::*p; } object;\n");
    build_binaries("g++ -g -fPIC -c more.cc && " LINK "-g more.o");
    expect_report(check("libslot.so"), "exit 0\n" PAD);
    expect_text(layouts("derived libslot.so"), "derived 48: (base base)@0+96 i@128+192 p@320+64");
}

Test(libraries, unrelated_library)
{
    build_binaries("gcc -g -shared awkward.c -o libslot.so");
    expect_report(check(WITH_HEADER), "exit 2\n" PAD "error nothing-to-check * * libslot.so");
}

static void expect_stale_library_found(const char *kind)
{
    write_file("CMakeLists.txt", text("cmake_minimum_required(VERSION 3.13)\nproject(slot C)\n"
                                      "add_library(slot %s first.c second.c)\n",
                                      kind));
    build_binaries("cmake -B out -DCMAKE_BUILD_TYPE=Debug && cmake --build out");
    expect_report(check("out -t x86_64"), "exit 0\n" PAD);
    must("sed -i 's/PAD 64/PAD 96/' slot.h");
    expect_report(check("out -t x86_64"),
                  "exit 1\nany pad *\n" ERROR("binary-mismatch", "slot") ERROR("symbol-size", "*"));
}

Test(libraries, stale_shared_library_in_tree)
{
    expect_stale_library_found("SHARED");
}

Test(libraries, stale_archive_in_tree)
{
    expect_stale_library_found("STATIC");
}

Test(libraries, thin_archive)
{
    build_binaries(
        "mkdir lib && gcc -g -c first.c second.c && ar rcT lib/libslot.a first.o second.o");
    expect_report(check("lib/libslot.a"), "exit 0\n" PAD);
    must("rm second.o");
    expect_report(check("lib/libslot.a"), "exit 2\nerror input-error *\nstderr second.o");
}
