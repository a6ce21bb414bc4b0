/* --since, on real repositories with a space in their path. */
#include "support/support.h"

#include <string.h>
#include <unistd.h>

#define GIT "git -c user.name=test -c user.email=test@example.invalid -c protocol.file.allow=always"

static void commit(const char *subject, const char *edit)
{
    must("%s && git add -A && " GIT " commit -qm %s", edit, g_shell_quote(subject));
}

static void start_repository(void)
{
    must("git init -q -b main 'my project'");
    cr_assert_eq(chdir("my project"), 0);
    write_file(".gitignore", "/build\n");
    write_file("base.h", "#pragma once\nstruct base { int id; };\n");
    write_file("slot.h", "#include \"base.h\"\n#include \"room.h\"\n"
                         "struct item { struct base super; char name[NAME_BYTES]; };\n"
                         "struct slot { struct item i; char pad[64 - sizeof(struct item)]; };\nint "
                         "w_run(struct slot *);\n");
    write_file("room.h.in", "#define NAME_BYTES (@UNIT@ * 1)\n");
    write_file("w.c", "#include \"slot.h\"\n");
}

/* Each step as "SUBJECT BEFORE>AFTER MEMBER...", for x86_64. */
static const char *steps_of(Run run)
{
    GString *steps = g_string_new("");
    size_t i = 0;
    json_t *step = NULL;
    json_array_foreach (json_object_get(parse_json(run), "commits"), i, step) {
        if (strcmp(string_at(step, "target"), X86_64) != 0)
            continue;
        g_string_append_printf(steps, "%s %lld>", string_at(step, "subject"),
                               integer_at(step, "payload_bytes_before"));
        g_string_append(steps, json_is_null(json_object_get(step, "payload_bytes"))
                                   ? "?"
                                   : text("%lld", integer_at(step, "payload_bytes")));
        for (size_t k = 0; k < json_array_size(json_object_get(step, "members")); k++)
            g_string_append_printf(
                steps, " %s",
                string_at(json_array_get(json_object_get(step, "members"), k), "name"));
        g_string_append(
            steps, json_is_true(json_object_get(step, "first_overflow")) ? " overflows\n" : "\n");
    }
    return steps->str;
}

/* The tree is configured before the template's last change, and not again. */
static void expect_history_is_traced(const char *configure)
{
    commit("Start", "true");
    must("git tag v1");
    commit("Grow the base", "sed -i 's/int id;/int id, flags;/' base.h");
    commit("Write notes", "echo notes >NOTES");
    must("git checkout -qb side");
    commit("On the side", "sed -i 's/char name/int side; char name/' slot.h");
    must("git checkout -q main");
    commit("More notes", "echo more >>NOTES");
    must(GIT " merge -q --no-ff -m 'Merge the side' side");
    commit("Rename", "git mv base.h object.h && git mv w.c lib.c && sed -i 's/base\\.h/object.h/; "
                     "s/w\\.c/lib.c/' $(git ls-files)");
    commit("Break it", "sed -i 's/int id/unknown_t more; int id/' object.h");
    commit("Mend it", "sed -i 's/unknown_t/int/' object.h");
    must("%s", configure);
    commit("Longer names", "sed -i 's/\\* 1/* 7/' room.h.in");
    must("sed -i 's/int side/int side, last/' slot.h && touch lib.c");
    const char *state =
        "git --no-optional-locks status --porcelain --ignored; cksum .git/index; git worktree list";
    const char *before = must("%s", state);
    const char *steps =
        "Grow the base 12>16 super\nOn the side 16>20 side\nBreak it 20>?\nMend it 20>24 super\n"
        "Longer names 24>72 name overflows\nUncommitted changes 72>76 last\n";
    Run run = check("build --since v1");
    expect_status(run, 1);
    expect_text(steps_of(run), steps);
    expect_has(run.out, must("git rev-parse HEAD"));
    expect_has(run.out, text("\"merge\": \"%s\"", must("git log --merges --format=%%H")));
    expect_text(steps_of(diff("build --since v1")), steps);
    expect_text(must("%s", state), before);
}

Test(since, cmake, .init = start_repository)
{
    write_file("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.18)\nproject(w C)\nset(UNIT "
               "8)\nconfigure_file(room.h.in room.h)\n"
               "add_library(w w.c)\ntarget_include_directories(w PRIVATE ${CMAKE_BINARY_DIR})\n");
    expect_history_is_traced("cmake -B build");
}

Test(since, built_tree, .init = start_repository)
{
    write_file("CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(w C)\nset(UNIT 8)\n"
                                 "configure_file(room.h.in room.h)\nadd_library(w SHARED w.c)\n"
                                 "target_include_directories(w PRIVATE ${CMAKE_BINARY_DIR})\n");
    commit("Start", "cmake -B build -DCMAKE_BUILD_TYPE=Debug && cmake --build build");
    expect_status(check("build --since HEAD"), 0);
    expect_status(diff("build --since HEAD"), 0);
}

Test(since, meson, .init = start_repository)
{
    write_file("meson.build", "project('w', 'c')\nconfigure_file(input: 'room.h.in', output: "
                              "'room.h', configuration: {'UNIT': 8})\n"
                              "library('w', 'w.c')\n");
    expect_history_is_traced("meson setup build");
}

Test(since, automake, .init = start_repository)
{
    write_file(".gitignore",
               "/build\n/aux\n/autom4te.cache\n/aclocal.m4\n/configure\n/Makefile.in\n");
    write_file(
        "configure.ac",
        "AC_INIT([w], "
        "[1])\nAC_CONFIG_AUX_DIR([aux])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\nAC_PROG_RANLIB\n"
        "AC_SUBST([UNIT], [8])\nAC_CONFIG_FILES([Makefile room.h])\nAC_OUTPUT\n");
    write_file("Makefile.am", "lib_LIBRARIES = libw.a\nlibw_a_SOURCES = w.c\n");
    expect_history_is_traced("autoreconf -i && mkdir build && (cd build && ../configure)");
}

static void start_with_cmake(void)
{
    start_repository();
    write_file("extra.h", "int w_extra(void);\n");
    write_file("engine.h", "int w_inner(void);\n");
    write_file("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.18)\nproject(w C)\nset(UNIT "
               "8)\nconfigure_file(room.h.in room.h)\n"
               "add_library(w w.c)\ntarget_include_directories(w PRIVATE ${CMAKE_BINARY_DIR})\n"
               "install(FILES slot.h extra.h TYPE INCLUDE)\n");
    commit("Start", "true");
    must("git tag v1");
}

Test(since, headers_come_and_go, .init = start_with_cmake)
{
    commit("Define", "echo 'int w_extra(void) { return 0; }' >>w.c");
    must("git tag -f v1");
    commit("Add",
           "echo 'int w_new(void);' >new.h && echo '#include \"new.h\"' >new.c && rm engine.h && "
           "sed -i 's/extra.h/& new.h/; s/w w.c/& new.c/' CMakeLists.txt");
    must("cmake -B build");
    expect_report(diff("build --since v1 -t x86_64"),
                  "exit 0\nnote added default " X86_64 " w_new\nany pad *");
    commit("Remove", "rm extra.h && sed -i /w_extra/d w.c && sed -i 's/extra.h//' CMakeLists.txt "
                     "&& cmake -B build");
    expect_report(diff("build --since v1 -t x86_64"),
                  "exit 1\nerror symbol-removed default " X86_64 " w_extra\nany pad *");
}

Test(since, the_revision_fills_its_own_template, .init = start_with_cmake)
{
    commit("Other", "echo '#define NAME_BYTES 12' >room.h.in && sed -i '/UNIT 8/d' CMakeLists.txt "
                    "&& cmake -B build");
    expect_text(steps_of(check("build --since v1")), "Other 12>16 name\n");
}

Test(since, a_database_cannot_fill_a_template, .init = start_with_cmake)
{
    commit("Other", "echo '#define NAME_BYTES 12' >room.h.in");
    must("cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON && rm build/CMakeCache.txt");
    Run run = check("build --since v1");
    expect_status(run, 2);
    expect_has(run.out, "only a build can fill that");
}

Test(since, a_revision_that_does_not_configure_is_unchecked, .init = start_with_cmake)
{
    commit("Stop", "echo 'message(FATAL_ERROR \"no such widget\")' >>CMakeLists.txt");
    commit("Go on", "sed -i '$d' CMakeLists.txt && cmake -B build");
    Run run = shell("abicheck diff build --since HEAD~");
    expect_status(run, 2);
    expect_has(run.err, "no such widget");
}

Test(since, the_builds_share_goes_to_the_commits_that_changed_it, .init = start_with_cmake)
{
    commit("Wider units", "sed -i 's/UNIT 8/UNIT 16/' CMakeLists.txt");
    const char *cause = must("git rev-parse --short=7 HEAD");
    commit("Grow the base", "sed -i 's/int id;/int id; long wide;/' base.h");
    commit("Comment", "echo '# More' >>CMakeLists.txt && cmake -B build");
    expect_text(steps_of(check("build --since v1")),
                "Grow the base 12>24 super\nComment 24>32 name\n");
    expect_has(shell("abicheck check build --since v1").out,
               text("through the build's files, which %s changed too", cause));
}

Test(since, members_add_up_to_the_change, .init = start_with_cmake)
{
    commit("Wide", "sed -i 's/char name/long wide; &/' slot.h && cmake -B build");
    expect_has(shell("abicheck check build -t x86_64 --since v1").out,
               "Wide: wide +8, new; (holes) +4");
}

#define USE_OPTION "sed -i 's/@UNIT@ . 1/@UNIT@ * @SCALE@/' room.h.in"

/* The user has given SCALE, and the commit doubles the default of UNIT. */
static void expect_users_options_and_own_defaults(const char *edit, const char *configure)
{
    commit("Start", USE_OPTION);
    commit("Wider", edit);
    must("%s", configure);
    expect_text(steps_of(check("build --since HEAD~")), "Wider 28>52 name\n");
}

Test(since, cmake_defaults, .init = start_repository)
{
    write_file("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.18)\nproject(w C)\nset(UNIT 8 CACHE STRING "
               "u)\nset(SCALE 1 CACHE STRING s)\n"
               "configure_file(room.h.in room.h)\nadd_library(w w.c)\ntarget_include_directories(w "
               "PRIVATE ${CMAKE_BINARY_DIR})\n");
    expect_users_options_and_own_defaults("sed -i 's/UNIT 8/UNIT 16/' CMakeLists.txt",
                                          "cmake -B build -DSCALE=3");
}

Test(since, meson_defaults, .init = start_repository)
{
    write_file(
        "meson_options.txt",
        "option('unit', type: 'integer', value: 8)\noption('scale', type: 'integer', value: 1)\n");
    write_file("meson.build",
               "project('w', 'c')\nconfigure_file(input: 'room.h.in', output: 'room.h', "
               "configuration: {'UNIT': get_option('unit'), 'SCALE': "
               "get_option('scale')})\nlibrary('w', 'w.c')\n");
    expect_users_options_and_own_defaults("sed -i 's/8/16/' meson_options.txt",
                                          "meson setup build -Dscale=3");
}

/* Without rules that remake configure. */
Test(since, autoconf_defaults, .init = start_repository)
{
    write_file(
        ".gitignore",
        "/build\n/aux\n/autom4te.cache\n/aclocal.m4\n/configure*\n!/configure.ac\n/Makefile.in\n");
    write_file("configure.ac", "AC_INIT([w], "
                               "[1])\nAC_CONFIG_AUX_DIR([aux])\nAM_INIT_AUTOMAKE([foreign])\nAM_"
                               "MAINTAINER_MODE\nAC_PROG_CC\n"
                               "AC_PROG_RANLIB\nAC_SUBST([UNIT], [8])\nAC_ARG_VAR([SCALE], "
                               "[s])\nAC_CONFIG_FILES([Makefile room.h])\nAC_OUTPUT\n");
    write_file("Makefile.am", "lib_LIBRARIES = libw.a\nlibw_a_SOURCES = w.c\n");
    expect_users_options_and_own_defaults(
        "sed -i 's/.8./[16]/' configure.ac",
        "autoreconf -i && mkdir build && cd build && ../configure SCALE=3");
}

Test(since, a_trees_folder_may_move, .init = start_with_cmake)
{
    commit("Sort", "mkdir old && git mv extra.h old && echo '#include <extra.h>' >>w.c && sed -i "
                   "'s,extra.h,old/&,; s/PRIVATE/& old/' CMakeLists.txt");
    commit("Move", "git mv old new && sed -i 's/ old/ new/' CMakeLists.txt && cmake -B build");
    expect_status(diff("build --exact --since HEAD~"), 0);
    expect_status(check("build --since HEAD~"), 0);
    must("sed -i 's/(void)/(int)/' new/extra.h");
    expect_status(diff("build --since HEAD~"), 1);
}

Test(since, a_library_that_does_not_build_is_unchecked, .init = start_with_cmake)
{
    must("cmake -B build && echo 'int w_run(struct slot *s) { return lost; }' >>w.c");
    Run run = diff("build --since v1");
    expect_status(run, 2);
    expect_has(run.out, "'lost' undeclared");
    run = diff("build --since v1 --headers-only");
    expect_status(run, 0);
    expect_has(run.out, "headers only");
}

/* The build would fail at the link. */
Test(since, a_body_is_compiled_and_no_library_is_built, .init = start_with_cmake)
{
    commit("Define", "echo 'int w_extra(void) { return 1; }' >>w.c && "
                     "sed -i 's/add_library(w/& SHARED/; $a target_link_options(w PRIVATE "
                     "-lno-such-library)' CMakeLists.txt");
    must("cmake -B build && sed -i 's/return 1/return 2/' w.c");
    expect_status(diff("build --exact --since HEAD"), 0);
    must("sed -i /w_extra/d w.c");
    expect_has(diff("build --since HEAD").out, "no-such-library");
}

Test(since, a_handwritten_makefile_builds_its_libraries)
{
    start_repository();
    write_file("room.h", "#define NAME_BYTES 8\n");
    write_file("w.c", "#include \"slot.h\"\nint w_run(struct slot *s) { return !s; }\n");
    write_file(
        "Makefile",
        "libw.so.1: w.o\n\tcc -shared -Wl,-soname,$@ -o $@ w.o\nw.o: w.c\n\tcc -fPIC -c w.c\n");
    commit("Start", "rm room.h.in");
    must("sed -i /w_run/d w.c");
    Run run = diff(". --since HEAD");
    expect_status(run, 1);
    cr_expect_not_null(find_finding(run, "symbol-removed", X86_64));
    expect_text(must("git status --porcelain --ignored"), "M w.c");
}

static void lose(const char *file)
{
    must("rm -f .git/objects/$(git rev-parse v1:%s | sed 's,..,&/,')", file);
}

Test(since, a_missing_blob_counts_only_where_it_is_read, .init = start_with_cmake)
{
    commit("Edit", "echo '/* More */' | tee -a engine.h extra.h && echo '# More' >>CMakeLists.txt "
                   "&& cmake -B build");
    lose("engine.h");
    expect_status(diff("build --since v1"), 0);
    must("cp -a .git ../whole");
    const char *const read[] = {"extra.h", "CMakeLists.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(read); i++) {
        must("cp -a ../whole/objects .git");
        lose(read[i]);
        Run run = diff("build --since v1");
        expect_status(run, 2);
        expect_has(run.out, "git cannot check it out");
    }
}

Test(since, a_submodule_is_followed, .init = start_with_cmake)
{
    must("git init -q ../dep && cp base.h ../dep && cd ../dep && git add . && " GIT
         " commit -qm Start");
    commit("Use it", GIT
           " submodule add -q ../dep dep && git rm -q base.h && sed -i 's,base.h,dep/&,' slot.h");
    commit("Update it",
           "(cd dep && sed -i 's/int id/int id, flags/' base.h && " GIT " commit -qam Grow)");
    must("cmake -B build");
    Run run = check("build --since v1");
    expect_status(run, 0);
    expect_text(steps_of(run), "Update it 12>16 super\n");
}

Test(since, a_base_branch_may_have_moved_on, .init = start_with_cmake)
{
    commit("On main", "sed -i 's/int id/int id, a, b/' base.h");
    must("git checkout -qb topic v1 && cmake -B build");
    commit("On topic", "sed -i 's/char name/int c; char name/' slot.h");
    expect_text(steps_of(check("build --since main")), "Start 20>12 super\nOn topic 12>16 c\n");
}

Test(since, every_format_has_the_commits, .init = start_with_cmake)
{
    commit("Use <b>|more", "sed -i 's/struct base super/long wide[4]/' slot.h && cmake -B build");
    shell("abicheck report build --since v1 -o ../r.html -o ../r.md");
    Run run = shell("abicheck check build --since v1");
    expect_has(run.out, "Use <b>|more: wide +28, in place of super");
    expect_has(read_file("../r.html"), "Use &lt;b&gt;|more: wide +28");
    expect_has(read_file("../r.md"), "Use &lt;b&gt;\\|more: wide +28");
}

static void expect_refusal(const char *command, const char *advice)
{
    Run run = shell("%s", command);
    expect_status(run, 2);
    expect_has(run.err, advice);
}

Test(since, errors_name_the_fix, .init = start_with_cmake)
{
    commit("Next", "echo notes >NOTES");
    expect_refusal("abicheck diff extra.h --since v2", "no tag, branch or commit is named v2");
    expect_refusal("abicheck diff extra.h --since=--all", "no tag, branch or commit");
    expect_refusal("git clone -q --depth 1 \"file://$PWD\" ../shallow && abicheck diff "
                   "../shallow/extra.h --since v1",
                   "--unshallow");
    expect_refusal("cp extra.h .. && GIT_CEILING_DIRECTORIES=$(realpath ../..) abicheck diff "
                   "../extra.h --since v1",
                   "needs a git checkout");
    expect_refusal("gcc -shared -xc extra.h -o ../w.so && abicheck diff ../w.so --since v1",
                   "builds nothing");
}

#define BREAK "sed -i 's/(void)/(int)/' "

static void expect_break(const char *input)
{
    expect_report(diff("%s --since v2 -t x86_64", input),
                  "exit 1\nerror function-changed default " X86_64 " w_extra\nany pad *");
}

Test(since, a_folder_may_move, .init = start_with_cmake)
{
    commit("Sort", "mkdir include && git mv extra.h engine.h include");
    must("git tag v2");
    commit("Move", "git mv include inc");
    expect_status(diff("inc --since v2"), 0);
    must(BREAK "inc/extra.h");
    expect_break("inc");
    expect_status(shell("mv inc untracked && abicheck diff untracked --since v2"), 2);
}

Test(since, a_copy_follows_its_original, .init = start_with_cmake)
{
    commit("Copy",
           "git mv extra.h extra.txt && sed -i 's/ extra.h/ ${CMAKE_BINARY_DIR}\\/api.h/' "
           "CMakeLists.txt && echo 'configure_file(extra.txt api.h COPYONLY)' >>CMakeLists.txt");
    must("git tag v2 && cmake -B build && " BREAK "extra.txt");
    expect_break("build");
    must("cmake -B build");
    expect_break("build");
}

Test(since, an_edit_that_git_overlooks_counts, .init = start_with_cmake)
{
    must("git tag v2 && git update-index --assume-unchanged extra.h && " BREAK "extra.h");
    expect_break("extra.h");
}

Test(since, a_link_that_led_elsewhere_is_refused, .init = start_with_cmake)
{
    commit("Link", "ln -s extra.h api.h");
    expect_refusal("git tag v2 && ln -sf engine.h api.h && abicheck diff api.h --since v2",
                   "it was a link to extra.h");
}

Test(since, an_overflowing_union_names_its_member)
{
    start_repository();
    write_file("slot.h", "struct slot { union { int fd; void *reserved[4]; } u; };\n"
                         "struct other { union { int fd; void *reserved[4]; } u; };\n");
    commit("Start", "true");
    commit("Grow", "sed -i 's/int fd;/& long long cookie[3];/' slot.h");
    const Run runs[] = {shell("abicheck check slot.h"),
                        shell("abicheck diff slot.h --since HEAD~")};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        expect_status(runs[i], 1);
        expect_has(runs[i].out, "slot.u.cookie is 8 bytes too big");
        expect_has(runs[i].out, "other.u.cookie is 8 bytes too big");
    }
}
