/* What is asked of a build system beyond its commands, and what must never happen meanwhile. */
#include "support/support.h"

#define CMAKE_START "cmake_minimum_required(VERSION 3.19)\nproject(p C)\n"

static const char slot[] = "#pragma once\nstruct item { char a[LENGTH]; };\n"
                           "struct slot { struct item i; char pad[64 - sizeof(struct item)]; };\n";

static const char *state(void)
{
    return must("find p build -printf '%%p %%s %%T@\\n' | sort");
}

/* Its length comes from a table, through a script that logs each of its runs outside the tree. */
static void make_generating_project(const char *options)
{
    write_file("p/slot.h", text("#include \"length.h\"\n%s", slot));
    write_file("p/a.c", "#include \"slot.h\"\n");
    write_file("p/table", "8\n");
    write_file(
        "p/make.sh",
        text("echo run >>%s/runs; echo \"#define LENGTH $(cat \"$1\")\" >length.h\n", must("pwd")));
    write_file("p/CMakeLists.txt", CMAKE_START
               "add_custom_command(OUTPUT length.h DEPENDS table\n"
               "  COMMAND sh ${PROJECT_SOURCE_DIR}/make.sh ${PROJECT_SOURCE_DIR}/table)\n"
               "add_library(p a.c length.h)\ninclude_directories(${PROJECT_BINARY_DIR})\n");
    must("cmake -S p -B build %s", options);
}

static void expect_payload(const char *options, int bytes)
{
    expect_report(check("build -t x86_64 %s", options),
                  text("exit 0\npad default " X86_64 " slot item 64 %d", bytes));
}

Test(cache, a_step_runs_again_only_when_what_it_read_has_changed)
{
    make_generating_project("");
    const char *before = state();
    expect_payload("", 8);
    expect_payload("", 8);
    cr_expect_str_eq(state(), before, "the check changed the tree");
    must("echo 'int other;' >>p/a.c && touch p/table");
    expect_payload("", 8);
    expect_text(must("wc -l <runs"), "1");
    /* The same size and the same time, as after an unpacking. */
    must("touch -r p/table then && echo 9 >p/table && touch -r then p/table");
    expect_payload("", 9);
    must("sed -i 's/LENGTH /LENGTH 1+/' p/make.sh");
    expect_payload("", 10);
    expect_payload("--no-cache", 10);
    expect_text(must("wc -l <runs"), "4");
}

Test(cache, a_damaged_or_unusable_one_changes_no_result)
{
    make_generating_project("-G Ninja");
    expect_payload("--cache-dir kept", 8);
    must("for file in kept/builds/[0-9a-f]*; do sed -i 's/LENGTH 8/LENGTH 7/' $file; done && grep "
         "-rq 'LENGTH 7' kept");
    expect_payload("--cache-dir kept", 8);
    must("truncate -s 3 kept/builds/*");
    expect_payload("--cache-dir kept", 8);
    expect_payload("--cache-dir /dev/null/none", 8);
    must("test ! -e \"$XDG_CACHE_HOME\"");
}

Test(cache, runs_may_share_it_and_it_may_lie_in_the_tree)
{
    make_generating_project("");
    must("for i in 1 2 3; do abicheck check build --cache-dir p/kept >out$i & done; wait; "
         "cmp out1 out2 && cmp out1 out3 && grep -q '56 / 64' out1");
    expect_payload("--cache-dir p/kept", 8);
    const char *runs = must("wc -l <runs");
    expect_payload("--cache-dir p/kept", 8);
    expect_text(must("wc -l <runs"), runs);
}

Test(cache, old_entries_go_when_it_is_full_and_other_files_stay)
{
    make_generating_project("");
    must("mkdir -p kept/builds && cd kept/builds && truncate -s 300M $(printf '%%064d ' 1 2) notes "
         "&& "
         "touch -d 2001-01-01 notes $(printf %%064d 1)");
    expect_payload("--cache-dir kept", 8);
    must("cd kept/builds && test -e notes && test -e $(printf %%064d 2) && test ! -e $(printf "
         "%%064d 1)");
}

Test(asking, a_file_that_cannot_be_made_is_one_error_and_never_the_hosts)
{
    write_file("p/a.h", "#include <zlib.h>\nint a(void);\n");
    write_file("p/b.h", "#include <zlib.h>\nint b(void);\n");
    write_file("p/a.c", "#include \"a.h\"\n");
    write_file(
        "p/CMakeLists.txt", CMAKE_START
        "add_custom_command(OUTPUT zlib.h COMMAND absent-generator)\nadd_library(p a.c zlib.h)\n"
        "include_directories(${PROJECT_BINARY_DIR})\ninstall(FILES a.h b.h DESTINATION include)\n");
    must("cmake -S p -B build");
    const char *const commands[] = {"check build", "baseline build -o stored"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Run run = shell("abicheck %s >out 2>&1", commands[i]);
        expect_status(run, 2);
        expect_has(read_file("out"), "the build cannot make zlib.h");
        expect_text(must("grep -c 'absent-generator' out"), "1");
        expect_lacks(read_file("out"), "parse-error");
    }
}

Test(asking, what_the_build_writes_among_the_sources_is_not_written_there)
{
    write_file("p/slot.h.in", text("#define LENGTH 8\n%s", slot));
    write_file("p/a.c", "#include \"slot.h\"\n");
    write_file("p/CMakeLists.txt", CMAKE_START
               "configure_file(slot.h.in ${PROJECT_SOURCE_DIR}/slot.h)\nadd_library(p a.c)\n");
    must("cmake -S p -B build && sed -i 's/LENGTH 8/LENGTH 12/' p/slot.h.in");
    const char *before = state();
    expect_payload("", 12);
    cr_expect_str_eq(state(), before, "the check changed the tree");
}

Test(asking, no_install_rule_runs_and_nothing_is_downloaded)
{
    const char *here = must("pwd");
    write_file("p/a.h", "int a(void);\n");
    write_file("p/b.h", "int b(void);\n");
    write_file("p/a.c", "#include \"a.h\"\n");
    write_file(
        "p/CMakeLists.txt",
        text(CMAKE_START
             "include(ExternalProject)\n"
             "ExternalProject_Add(other DOWNLOAD_COMMAND touch %1$s/ran CONFIGURE_COMMAND \"\")\n"
             "add_library(p a.c)\nadd_dependencies(p other)\n"
             "install(CODE \"execute_process(COMMAND touch %1$s/ran)\\nfile(TOUCH %1$s/ran)\")\n"
             "install(CODE \"file(INSTALL %1$s/p/a.h DESTINATION %1$s/ran/include)\")\n",
             here));
    write_file("p/Makefile",
               text("a.o: a.c\n\tcc -c a.c\ninstall:\n\ttouch %1$s/ran; echo >%1$s/ran\n"
                    "\tcd . && cp a.h %1$s/ran\n",
                    here));
    must("cmake -S p -B build");
    const char *const inputs[] = {"build", "p"};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        const char *log = must(
            "abicheck baseline -v -t x86_64 %s -o %zu.json 2>&1 && test ! -e ran", inputs[i], i);
        expect_has(log, "public header: a.h");
        expect_lacks(log, "public header: b.h");
    }
}

Test(asking, a_sysroot_comes_before_the_hosts_headers)
{
    write_file("root/usr/include/zconf.h", "#define LENGTH 24\n");
    write_file("p/a.c", text("#include <zconf.h>\n%s", slot));
    write_file("p/CMakeLists.txt", CMAKE_START "add_library(p a.c)\n");
    must("cmake -S p -B build -DCMAKE_SYSROOT=$PWD/root "
         "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY");
    expect_payload("--verify", 24);
}

Test(asking, launchers_response_files_and_module_maps)
{
    write_file("p/a.c", slot);
    write_file("p/flags", "-DLENGTH=20\n");
    write_file("p/CMakeLists.txt", CMAKE_START
               "add_library(p a.c)\n"
               "target_compile_options(p PRIVATE @${PROJECT_SOURCE_DIR}/flags @a.c.o.modmap)\n");
    must("cmake -S p -B build -DCMAKE_C_COMPILER_LAUNCHER='env;A=1'");
    expect_payload("", 20);
}

Test(asking, each_configuration_of_a_multi_config_tree_has_its_interface)
{
    for (const char *const *side = (const char *const[]){"old", "new", NULL}; *side; side++) {
        write_file(text("%s/a.h", *side),
                   text("struct s {\n#ifdef NDEBUG\n%s a;\n#endif\nint b; };\nint f(struct s *);\n",
                        **side == 'o' ? "int" : "double"));
        write_file(text("%s/a.c", *side), "#include \"a.h\"\n");
        write_file(text("%s/CMakeLists.txt", *side),
                   CMAKE_START "add_library(p a.c)\ninstall(FILES a.h DESTINATION include)\n");
        must("cmake -G 'Ninja Multi-Config' -S %1$s -B %1$s-build", *side);
    }
    must("abicheck baseline old-build -t x86_64 -o stored && abicheck diff stored old-build");
    expect_report(diff("stored new-build"), "exit 1\nany error * Release " X86_64 " *");
    must("rm stored/*Release* && abicheck diff stored old-build");
}

Test(asking, an_automake_tree_is_configured_again_and_makes_its_tool_first)
{
    write_file(
        "p/configure.ac",
        "AC_INIT([p], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\nAC_DEFINE([BASE], [8], [x])\n"
        "AC_CONFIG_HEADERS([config.h])\nAC_CONFIG_FILES([Makefile tool/Makefile "
        "src/Makefile])\nAC_OUTPUT\n");
    write_file("p/Makefile.am", "SUBDIRS = tool src\n");
    write_file("p/tool/Makefile.am", "noinst_PROGRAMS = tool\n");
    write_file("p/tool/tool.c",
               "#include <config.h>\n#include <stdio.h>\n"
               "int main(void) { return !printf(\"#define LENGTH %d\\n\", BASE + 1); }\n");
    write_file(
        "p/src/Makefile.am",
        "bin_PROGRAMS = a\nBUILT_SOURCES = length.h\nlength.h: ../tool/tool\n\t../tool/tool >$@\n");
    write_file("p/src/a.c", text("#include \"length.h\"\n%s", slot + sizeof "#pragma once"));
    must("autoreconf -i p && mkdir build && cd build && $PWD/../p/configure");
    expect_payload("", 9);
    must("sleep 1 && sed -i 's/\\[8\\]/[16]/' p/configure.ac");
    const char *before = state();
    expect_payload("", 17);
    cr_expect_str_eq(state(), before, "the check changed the tree");
}

Test(asking, a_copy_without_its_times_needs_no_tool_that_the_original_does_not)
{
    write_file("p/configure.ac", "AC_INIT([p], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\n"
                                 "AC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n");
    write_file("p/Makefile.am", "bin_PROGRAMS = a\nAM_CPPFLAGS = -DLENGTH=8\n");
    write_file("p/a.c", slot + sizeof "#pragma once");
    must("cd p && autoreconf -i && ./configure ACLOCAL=false");
    must("cp -R p build && sleep 0.1 && touch build/configure.ac");
    expect_payload("", 8);
    must("sed -i 's/\\[1\\]/[2]/' build/configure.ac");
    expect_status(shell("abicheck check build -t x86_64"), 2);
}

Test(asking, a_makefile_that_starts_itself_again_ends)
{
    write_file("build/a.c", slot);
    write_file("build/Makefile", "all: stamp a.o\nstamp:\n\ttouch stamp\n\t$(MAKE)\na.o: a.c\n\tcc "
                                 "-DLENGTH=$$((2 * 3)) -c a.c >log\n");
    expect_payload("", 6);
}

static void make_project_with_private_parts(void)
{
    write_file("p/include/a.h", "extern struct handle world;\n");
    write_file("p/src/handle.h", "struct state { int a; };\nstruct handle { struct state s; char "
                                 "pad[32 - sizeof(struct state)]; };\n");
    write_file("p/src/a.c", "#include \"a.h\"\n#include \"handle.h\"\nstruct handle world;\n");
    write_file("p/src/wide.c",
               "struct own { long a[3]; };\n_Static_assert(sizeof(struct own) <= 32, \"\");\n"
               "#ifndef __LP64__\n#error only for 64 bits\n#endif\n");
    write_file("p/third_party/z/z.c", "union z { long a[2]; char pad[16]; };\n");
    write_file("p/CMakeLists.txt", CMAKE_START
               "add_library(p src/a.c src/wide.c third_party/z/z.c)\n"
               "include_directories(include)\ninstall(FILES include/a.h DESTINATION include)\n");
    must("cmake -S p -B build");
}

Test(asking, an_interface_has_the_pads_of_its_objects_and_no_others)
{
    make_project_with_private_parts();
    expect_text(
        must(
            "abicheck baseline build -o stored >/dev/null && jq -r '.pads[].wrapper' stored/i686*"),
        "handle");
    must("abicheck check build --baseline stored -t x86_64 && sed -i s/32/48/ p/src/handle.h");
    expect_report(diff("stored build -t x86_64"),
                  "exit 1\nerror pad-changed default " X86_64 " handle\nany *");
}

Test(asking, a_private_assertion_beside_a_named_pad_blocks_only_check)
{
    make_project_with_private_parts();
    must("abicheck baseline build -o stored");
    write_file("p/src/wide.c", "#include <stddef.h>\nstruct own { long a, b; };\n"
                               "_Static_assert(sizeof(struct own) <= 32, \"\");\n"
                               "_Static_assert(sizeof(struct own *) == 8, \"\");\n"
                               "_Static_assert(offsetof(struct own, b) == 8, \"\");\n"
                               "typedef char at_8[offsetof(struct own, b) == 8 ? 1 : -1];\n");
    write_file("p/abicheck.yaml", "pads: [{wrapper: own, header: src/wide.c}]\n");
    expect_status(diff("stored build"), 0);
    expect_text(must("abicheck baseline build -o again >log && jq -r '.pads[].wrapper' again/i686* "
                     "| sort | xargs"),
                "handle own");
    cr_expect_neq(check("build").status, 0);
    must("cp p/src/wide.c p/include/a.h && echo >p/src/a.c");
    cr_expect_neq(shell("abicheck baseline build -o refused").status, 0);
}

Test(asking, a_header_is_the_last_that_is_installed_to_each_of_its_places)
{
    write_file("p/stub/a.h", "#error a stub\n");
    write_file("p/a.h", "int f(void);\n");
    write_file("p/CMakeLists.txt", CMAKE_START
               "install(DIRECTORY stub/ TYPE INCLUDE)\ninstall(FILES a.h TYPE INCLUDE)\n"
               "install(FILES a.h DESTINATION include/p)\n");
    expect_text(
        must("cmake -S p -B build >log && abicheck baseline -v build -o stored >log 2>&1 && "
             "grep '^public header' log"),
        "public header: a.h, installed as /usr/local/include/a.h and as "
        "/usr/local/include/p/a.h");
}

Test(asking, a_target_may_exclude_what_it_never_builds)
{
    make_project_with_private_parts();
    expect_status(check("build"), 2);
    write_file("p/abicheck.yaml", "pads: [{wrapper: own, header: src/wide.c}]\ntarget_settings:\n  "
                                  "i686: {exclude: [wide.c]}\n");
    Run run = check("build");
    expect_status(run, 0);
    cr_expect(find_pad(run, "default", X86_64, "own") && !find_pad(run, "default", I686, "own"));
}

Test(asking, init_names_the_public_headers_the_bundled_folders_and_every_pad)
{
    make_project_with_private_parts();
    must("abicheck init build -t x86_64 && abicheck check build");
    expect_text(
        must("grep -v '^#' p/abicheck.yaml | sed -n 's/ *#.*//; /^exclude/,$p' | xargs"),
        "exclude: - third_party public: - include/a.h pads: - wrapper: own header: src/wide.c "
        "- wrapper: handle header: src/handle.h");
}

Test(asking, what_the_build_writes_beside_its_folder_is_not_written_there)
{
    write_file("p/slot.h", text("#include \"length.h\"\n%s", slot));
    write_file("build/a.c", "#include \"slot.h\"\n");
    write_file(
        "build/Makefile",
        "CPPFLAGS = -I../p\na.o: ../p/length.h\n../p/length.h:\n\techo '#define LENGTH 5' >$@\n");
    const char *before = state();
    expect_payload("", 5);
    cr_expect_str_eq(state(), before, "the check changed the tree");
}

Test(asking, a_stamp_may_stand_for_a_header)
{
    write_file("build/a.c", text("#include \"length.h\"\n%s", slot + sizeof "#pragma once"));
    write_file("build/table", "5\n");
    write_file(
        "build/Makefile",
        "a.o: stamp\nstamp: table\n\techo \"#define LENGTH `cat table`\" >length.h; touch $@\n");
    expect_payload("", 5);
    must("make -C build && touch -d 2001-01-01 build/stamp && echo 7 >build/table");
    expect_payload("", 7);
}

Test(cache, a_generator_or_a_response_file_may_change)
{
    write_file("tool", "#!/bin/sh\necho '#define LENGTH (1 + MORE)'\n");
    write_file("p/a.c", text("#include \"length.h\"\n%s", slot + sizeof "#pragma once"));
    write_file("p/CMakeLists.txt",
               text(CMAKE_START "add_custom_command(OUTPUT length.h COMMAND %s/tool "
                                ">length.h)\nadd_library(p a.c length.h)\n"
                                "include_directories(${PROJECT_BINARY_DIR})\nfile(WRITE "
                                "${PROJECT_BINARY_DIR}/flags -DMORE=2)\n"
                                "target_compile_options(p PRIVATE @flags)\n",
                    must("pwd")));
    must("chmod +x tool && cmake -S p -B build");
    expect_payload("", 3);
    must("sed -i 's/(1/(10/' tool");
    expect_payload("", 12);
    must("sed -i 's/MORE=2/MORE=20/' p/CMakeLists.txt");
    expect_payload("", 30);
}

/* p has a.h, which it installs plainly, and b.h, of which `edit` changes the layout. */
static void expect_break_after(const char *tree, const char *edit)
{
    write_file("p/a.h", "int a(void);\n");
    write_file("p/a.c", "#include \"a.h\"\n");
    write_file("p/more/b.h", "#ifndef WIDTH\n#define WIDTH 1\n#endif\nstruct b { char a[WIDTH]; "
                             "};\nint b(struct b *);\n");
    must("rm -rf stored build && %s", tree);
    must("abicheck baseline build -t x86_64 -o stored && abicheck diff stored build && %s", edit);
    Run run = shell("abicheck diff stored build # %s", tree);
    expect_status(run, 1);
}

#define WIDEN "sed -i 's/char a/int a/' p/more/b.h"

Test(asking, a_makefile_may_install_a_header_in_any_way)
{
    const char *const recipes[] = {
        "mkdir -p $I/p\n\tif test -d $I/p; then cp more/b.h $I/p; fi",
        "find more -name '*.h' -exec install {} $I \\;",
        "for h in `find more -name '*.h'`; do install $$h $I/$$h; done",
        "(cd more && tar cf - .) | (cd $I && tar xf -)",
        "sed s/@V@/1/ <more/b.h >$I/b.h",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(recipes); i++) {
        write_file("p/Makefile",
                   text("I = $(DESTDIR)/usr/include\na.o:\ninstall:\n\tinstall a.h $I\n\t%s\n",
                        recipes[i]));
        expect_break_after("ln -s p build", WIDEN);
    }
    write_file("p/Makefile", "a.o:\ninstall:\n\tinstall a.h more/b.h $(DESTDIR)/usr/include\n"
                             "\techo 'Cflags: -DWIDTH=4' >$(DESTDIR)/usr/lib/pkgconfig/p.pc\n");
    expect_break_after("ln -s p build", "sed -i s/WIDTH=4/WIDTH=8/ p/Makefile");
}

Test(asking, a_script_of_the_install_may_make_or_copy_a_header)
{
    write_file("p/CMakeLists.txt",
               CMAKE_START "install(FILES a.h TYPE INCLUDE)\n"
                           "install(CODE \"configure_file(${PROJECT_SOURCE_DIR}/more/b.h "
                           "${PROJECT_BINARY_DIR}/b.h)\")\n"
                           "install(FILES ${PROJECT_BINARY_DIR}/b.h TYPE INCLUDE)\n");
    expect_break_after("cmake -S p -B build", WIDEN);
    write_file("p/copy.sh",
               "cp \"$MESON_SOURCE_ROOT/more/b.h\" \"$MESON_INSTALL_DESTDIR_PREFIX/include\"\n");
    write_file("p/meson.build",
               "project('p', 'c')\ninstall_headers('a.h')\nmeson.add_install_script('sh', "
               "files('copy.sh'))\n");
    expect_break_after("meson setup build p", WIDEN);
}

Test(asking, each_library_has_its_own_clients)
{
    const char *const second[] = {
        "add_library(q SHARED a.c)\ntarget_compile_definitions(q PUBLIC WIDTH=4)\n"
        "target_compile_definitions(p PUBLIC WIDTH=2)\n",
        "add_library(q INTERFACE)\ntarget_compile_definitions(q INTERFACE WIDTH=4)\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(second); i++) {
        write_file("p/CMakeLists.txt",
                   text(CMAKE_START
                        "add_library(p SHARED a.c)\n%sinstall(FILES a.h more/b.h TYPE INCLUDE)\n"
                        "install(TARGETS p q EXPORT e)\ninstall(EXPORT e DESTINATION lib)\n",
                        second[i]));
        expect_break_after("cmake -S p -B build", "sed -i s/WIDTH=4/WIDTH=8/ p/CMakeLists.txt");
    }
}

Test(asking, each_configuration_has_its_own_libraries)
{
    for (const char *const *side = (const char *const[]){"old", "new", NULL}; *side; side++) {
        write_file(text("%s/a.h", *side),
                   text("#ifdef NDEBUG\n#define LENGTH 4\n#else\n#define LENGTH 8\n#endif\n%s"
                        "int one(struct slot *), two(void);\n",
                        slot));
        write_file(text("%s/a.c", *side),
                   text("#include \"a.h\"\nint one(struct slot *s) { return !s; }\n"
                        "#if LENGTH > %d\nint two(void) { return 2; }\n#endif\n",
                        **side == 'o' ? 0 : 4));
        write_file(
            text("%s/CMakeLists.txt", *side), CMAKE_START
            "add_library(p SHARED a.c)\ninstall(TARGETS p)\ninstall(FILES a.h TYPE INCLUDE)\n");
        must("cmake -G 'Ninja Multi-Config' -S %1$s -B %1$s-build && "
             "for c in Debug RelWithDebInfo; do cmake --build %1$s-build --config $c; done",
             *side);
    }
    expect_status(shell("abicheck check new-build -t x86_64"), 0);
    expect_status(shell("abicheck diff old-build new-build --configuration default"), 0);
    must("abicheck baseline old-build -o stored && abicheck diff stored old-build");
    expect_report(diff("stored new-build"),
                  "exit 1\nany pad *\nerror symbol-removed Release " X86_64 " two");
}

Test(asking, meson_gives_clang_only_the_compiled_header)
{
    write_file("p/meson.build", "project('p', 'c')\nlibrary('p', 'a.c', c_pch: 'pch/pch.h')\n");
    write_file("p/pch/pch.h", "#define LENGTH 24\n");
    write_file("p/a.c", slot + sizeof "#pragma once");
    must("CC=clang meson setup build p");
    expect_payload("", 24);
}

Test(asking, a_tests_archive_is_no_library)
{
    for (const char *const *side = (const char *const[]){"old", "new", NULL}; *side; side++) {
        write_file(text("%s/a.h", *side), "int a(void);\n");
        write_file(text("%s/a.c", *side), "#include \"a.h\"\nint a(void) { return 0; }\n");
        write_file(text("%s/tests/u.c", *side), "int u(void) { return 0; }\n");
        write_file(text("%s/CMakeLists.txt", *side),
                   text(CMAKE_START "add_library(p a.c)\nadd_library(%s tests/u.c)\n", *side));
        must("cmake -S %1$s -B %1$s-build -DCMAKE_C_FLAGS=-g && cmake --build %1$s-build", *side);
    }
    expect_status(shell("abicheck diff old-build new-build"), 0);
}

Test(asking, the_temporary_folder_may_lie_beside_the_tree)
{
    write_file("p/Makefile", "CFLAGS = -DLENGTH=8\na.o:\n");
    write_file("p/a.c", slot + sizeof "#pragma once");
    must("TMPDIR=$PWD timeout 60 abicheck check p -t x86_64");
}

Test(cache, holds_a_date_among_the_flags_but_no_flag_that_a_command_gives)
{
    write_file("p/configure.ac", "AC_INIT([p], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\n"
                                 "AC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n");
    write_file("p/Makefile.am",
               "bin_PROGRAMS = a\nAM_CPPFLAGS = -DLENGTH=8 -DDAY=\"\\\"`date -u`\\\"\"\n");
    write_file("p/a.c", slot + sizeof "#pragma once");
    must("autoreconf -i p && mkdir build && cd build && ../p/configure");
    expect_payload("--cache-dir kept", 8);
    must("grep -rq DDAY kept && echo 9 >length && sed -i \"s|=8|=\\`cat $PWD/length\\`|\" "
         "build/Makefile");
    expect_payload("--cache-dir kept", 9);
    must("echo 10 >length");
    expect_payload("--cache-dir kept", 10);
}
