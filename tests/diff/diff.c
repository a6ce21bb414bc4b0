/* What tests/diff/cases/ cannot say: private types, ELF details, mixed evidence, advice and
 * waivers. */
#include "support/support.h"

#define ON "default " X86_64

static void build_library(const char *name, const char *flags, const char *source)
{
    write_file(text("%s/lib.c", name), source);
    must("cd %s && gcc -shared -fPIC %s lib.c -o ../%s.so", name, flags, name);
}

static const char *advice(Run run, const char *key)
{
    return string_at(json_object_get(parse_json(run), "advice"), key);
}

static void write_sessions(const char *definer)
{
    for (int grown = 0; grown < 2; grown++) {
        const char *side = grown ? "new" : "old";
        write_file(text("%s/api.h", side), "struct session;\nint session_id(struct session *);\n");
        write_file(text("%s/%s", side, definer),
                   text("enum state { %sOPEN };\nstruct session { %sint id; enum state state; };\n",
                        grown ? "FRESH, " : "", grown ? "long opened; " : ""));
        build_library(side, "-g",
                      text("#include \"api.h\"\n#include \"%s\"\n"
                           "int session_id(struct session *s) { return s->id; }\n",
                           definer));
    }
}

Test(diff, type_in_a_source_or_internal_header_is_private)
{
    const char *definers[] = {"session.c", "session_internal.h", "private/session.h"};
    for (size_t i = 0; i < G_N_ELEMENTS(definers); i++) {
        must("rm -rf old new");
        write_sessions(definers[i]);
        expect_report(diff("old.so new.so"), "exit 0");
        expect_report(diff("old new"), "exit 0");
    }
}

Test(diff, lists_say_which_headers_are_public)
{
    write_sessions("session.h");
    expect_status(diff("old.so new.so"), 1);
    expect_status(diff("old new"), 1);
    expect_report(diff("old.so new.so --public-headers new/api.h"), "exit 0");
    expect_report(diff("old/api.h new/api.h"), "exit 0");
    const char *contracts[] = {"public: [api.h]\n", "internal: [session.h]\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(contracts); i++) {
        write_file("abicheck.yaml", contracts[i]);
        expect_report(diff("old.so new.so"), "exit 0");
        expect_report(diff("old new"), "exit 0");
    }
}

/* Only the unit that works on the state includes its header. */
static void build_stream(const char *side, const char *members, const char *more)
{
    write_file(text("%s/api.h", side),
               "struct stream { struct state *state; };\nvoid go(struct stream *);\n");
    write_file(text("%s/engine.h", side), text("struct state { %s };\n", members));
    write_file(text("%s/other.c", side), "#include \"api.h\"\nvoid stop(struct stream *s) {}\n");
    build_library(
        side, "-g other.c",
        text("#include \"api.h\"\n#include \"engine.h\"\nvoid go(struct stream *s) {}\n%s", more));
}

Test(diff, inner_state_is_private_unless_an_export_names_it)
{
    build_stream("old", "int level;", "");
    build_stream("new", "int window, level;", "");
    expect_report(diff("old.so new.so"), "exit 0\nwarning inner-state " ON " state");
    expect_status(diff("old.so new.so --public-headers new"), 1);
    build_stream("old", "int level;", "void set(struct state *state) {}");
    build_stream("new", "int window, level;", "void set(struct state *state) {}");
    expect_report(diff("old.so new.so"),
                  "exit 1\nerror member-moved " ON " state\nerror type-size " ON " state");
}

static void expect_installed_headers_public(const char *configure)
{
    write_file("api.h", "#define LIMIT 1\n");
    write_file("more/extra.h", "#define EXTRA 1\n");
    write_file("include/engine.h", "#define DEPTH 1\n");
    write_file("lib.c", "int lib;\n");
    must("%s && abicheck baseline out -t x86_64 -o stored.json && "
         "sed -i s/1/2/ api.h more/extra.h include/engine.h",
         configure);
    expect_report(diff("stored.json out"), "exit 1\nerror constant-changed " ON " LIMIT\n"
                                           "error constant-changed " ON " EXTRA");
}

Test(diff, automake_says_which_headers_are_public)
{
    write_file("configure.ac", "AC_INIT([x], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\n"
                               "AC_CONFIG_FILES([Makefile more/Makefile])\nAC_OUTPUT\n");
    write_file("Makefile.am", "SUBDIRS = . more\ninclude_HEADERS = api.h\n"
                              "dist_noinst_HEADERS = include/engine.h\n");
    write_file("more/Makefile.am", "nobase_pkginclude_HEADERS = extra.h\n");
    expect_installed_headers_public("autoreconf -i && mkdir out && (cd out && ../configure)");
}

Test(diff, header_that_make_would_link_is_read_before_make)
{
    write_file("configure.ac", "AC_INIT([x], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\n"
                               "AC_PROG_LN_S\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n");
    write_file("Makefile.am", "include_HEADERS = api.h\nnodist_include_HEADERS = linked.h\n"
                              "linked.h: $(srcdir)/base/original.h\n\t$(LN_S) $< $@\n");
    write_file("api.h", "#include \"linked.h\"\n");
    write_file("base/original.h", "#define LIMIT 1\n");
    must("autoreconf -i && ./configure && abicheck baseline . -t x86_64 -o stored.json && "
         "sed -i s/1/2/ base/original.h && test ! -e linked.h");
    expect_report(diff("stored.json ."), "exit 1\nerror constant-changed " ON " LIMIT");
}

Test(diff, cmake_says_which_headers_are_public)
{
    write_file("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.13)\nproject(x C)\n"
               "add_library(x lib.c)\ninstall(FILES lib.c api.h TYPE INCLUDE)\n"
               "install(DIRECTORY more/ TYPE INCLUDE FILES_MATCHING PATTERN *.h)\n");
    expect_installed_headers_public("cmake -B out");
}

Test(diff, meson_says_which_headers_are_public)
{
    write_file("meson.build", "project('x', 'c')\nlibrary('x', 'lib.c')\ninstall_headers('api.h')\n"
                              "install_subdir('more', install_dir: 'include')\n");
    expect_installed_headers_public("meson setup out");
}

Test(diff, private_type_passed_by_value_is_compared)
{
    build_library("old", "-g", "struct at { int x; }; int go(struct at at) { return at.x; }");
    build_library("new", "-g", "struct at { int w, x; }; int go(struct at at) { return at.x; }");
    expect_report(diff("old.so new.so"),
                  "exit 1\nerror member-moved " ON " at\nerror type-size " ON " at");
}

Test(diff, private_payload_changes_freely)
{
    const char *source = "struct group { %s int rank; };\n"
                         "struct fixed { struct group group; "
                         "char padding[%d - sizeof(struct group)]; } world;\n";
    build_library("old", "-g", text(source, "", 64));
    build_library("new", "-g", text(source, "int size;", 64));
    build_library("wide", "-g", text(source, "", 128));
    expect_report(diff("old.so new.so"), "exit 0\nany pad *\nnote payload-changed " ON " group");
    expect_report(diff("old.so wide.so"), "exit 1\nany pad *\nerror pad-changed " ON " fixed");
}

Test(diff, root_cause_is_reported_once_with_a_path)
{
    write_file("old.h", "struct point { int x; };\nstruct line { struct point from, to; };\n"
                        "int draw(struct line *line);\nint plot(struct point at);\n");
    must("sed 's/int x;/int x, y;/' old.h >new.h");
    expect_report(diff("old.h new.h -t x86_64"), "exit 1\nerror type-size " ON " point");
    Run run = shell("abicheck diff old.h new.h");
    expect_has(run.out, "path: ");
    expect_has(run.out, "+ y");
    expect_has(run.out, "1 error");
}

Test(diff, symbol_versions)
{
    write_file("one.map", "V1 { global: run; local: *; };");
    write_file("two.map", "V1 { global: run; local: *; }; V2 { global: run; } V1;");
    write_file("moved.map", "V1 { local: *; }; V2 { global: run; } V1;");
    write_file("lost.map", "V2 { global: run; local: *; };");
    const char *plain = "int run(int a) { return a; }";
    build_library("old", "-g -Wl,--version-script=../one.map", plain);
    build_library("moved", "-g -Wl,--version-script=../moved.map", plain);
    build_library("lost", "-g -Wl,--version-script=../lost.map", plain);
    build_library("unversioned", "-g", plain);
    build_library(
        "kept", "-g -Wl,--version-script=../two.map",
        "__attribute__((symver(\"run@V1\"))) int first(int a) { return a; }\n"
        "__attribute__((symver(\"run@@V2\"))) int second(int a, int b) { return a + b; }");
    expect_report(diff("old.so kept.so"), "exit 0\nnote added " ON " run");
    expect_report(diff("unversioned.so old.so"), "exit 0");
    expect_report(diff("old.so moved.so"), "exit 1\nerror symbol-removed " ON " run");
    expect_report(diff("old.so lost.so"), "exit 1\nerror version-removed " ON " V1");
}

Test(diff, without_debug_information)
{
    build_library("old", "-g", "int table[2]; void run(void) {}");
    build_library("same", "-s", "int table[2]; void run(void) {}");
    expect_report(diff("old.so same.so"), "exit 2\nerror not-compared " ON " types");
    expect_report(diff("same.so old.so"), "exit 2\nerror not-compared " ON " types");
    expect_report(diff("old.so same.so --symbols-only"), "exit 0");
    const char *breaks[][2] = {
        {"int table[2];", "symbol-removed " ON " run"},
        {"int table[3]; void run(void) {}", "object-changed " ON " table"},
        {"const int table[2] = {1}; void run(void) {}", "object-changed " ON " table"},
        {"_Thread_local int table[2]; void run(void) {}", "object-changed " ON " table"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(breaks); i++) {
        build_library("new", "-s", breaks[i][0]);
        expect_report(diff("old.so new.so"),
                      text("exit 1\nerror not-compared " ON " types\nerror %s", breaks[i][1]));
    }
}

Test(diff, headers_against_a_library)
{
    write_file("api.h", "#define LIMIT 4\nstruct at { int x; };\nint go(struct at *);\n"
                        "int elsewhere(void);\n");
    build_library("new", "-g", "#include \"../api.h\"\nint go(struct at *at) { return at->x; }");
    Run run = diff("api.h new.so");
    expect_report(run, "exit 2\nerror not-compared " ON " evidence");
    expect_text(verdict_of(run, X86_64), "unknown");
    must("sed -i 's/int x;/int x, y;/' api.h");
    expect_report(diff("new.so api.h"),
                  "exit 1\nerror not-compared " ON " evidence\nerror type-size " ON " at");
}

Test(diff, header_that_does_not_parse_hides_no_other)
{
    write_file("old/api.h", "#define LIMIT 4\n");
    write_file("old/extra.h", "#define EXTRA 1\nlong extra(void);\n");
    must("cp -R old new && sed -i s/long/mystery_t/ new/extra.h");
    expect_report(diff("old new -t x86_64"), "exit 2\nerror parse-error " ON " extra.h");
    must("sed -i s/4/5/ new/api.h");
    expect_report(diff("old new -t x86_64"), "exit 1\nerror parse-error " ON " extra.h\n"
                                             "error constant-changed " ON " LIMIT");
}

Test(diff, compiler_and_optimisation_change_nothing)
{
    build_binaries("gcc -g -shared -fPIC awkward.c first.c -o gcc.so");
    const char *builds[] = {"gcc -O2", CLANG " -O0", CLANG " -O2"};
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
        must("%s -g -shared -fPIC awkward.c first.c -o other.so", builds[i]);
        expect_report(diff("gcc.so other.so --public-headers ."), "exit 0\nany pad *");
        expect_report(diff("other.so gcc.so --public-headers ."), "exit 0\nany pad *");
    }
}

Test(diff, advice_and_soname)
{
    build_library("old", "-g -Wl,-soname,libx.so.3", "void a(void) {} void b(void) {}");
    build_library("more", "-g -Wl,-soname,libx.so.3", "void a(void) {} void b(void) {} int c;");
    build_library("less", "-g -Wl,-soname,libx.so.3", "void a(void) {}");
    build_library("next", "-g -Wl,-soname,libx.so.4", "void a(void) {}");
    expect_text(advice(diff("old.so old.so"), "libtool"), "current:revision+1:age");
    expect_text(advice(diff("old.so more.so"), "libtool"), "current+1:0:age+1");
    expect_text(advice(diff("old.so more.so"), "soname"), "keep the SONAME");
    expect_text(advice(diff("old.so less.so"), "libtool"), "current+1:0:0");
    expect_text(advice(diff("old.so less.so"), "soname"), "a new SONAME is needed");
    /* libtool gives this name to version 5:1:2, and libx.so.6 to 6:0:0. */
    must("cp old.so libx.so.3.2.1");
    expect_has(advice(diff("libx.so.3.2.1 less.so"), "soname"), "such as libx.so.6");
    Run run = diff("old.so next.so");
    expect_report(run,
                  "exit 0\nwarning symbol-removed " ON " b\nnote soname-changed " ON " libx.so.4");
    expect_text(verdict_of(run, X86_64), "breaking");
}

Test(diff, no_advice_for_systems_without_sonames)
{
    write_file("old.h", "void a(int);\n");
    write_file("new.h", "void a(double);\n");
    write_file("abicheck.yaml", "targets: [win, mac]\ntarget_settings:\n"
                                "  win: {triple: x86_64-unknown-windows-gnu, freestanding: true}\n"
                                "  mac: {triple: arm64-apple-macosx13.0.0, freestanding: true}\n");
    Run run = shell("abicheck diff old.h new.h");
    expect_status(run, 1);
    expect_lacks(run.out, "advice:");
    expect_has(shell("abicheck diff old.h new.h -t win -t x86_64").out, "advice: a new SONAME");
}

Test(diff, contract_names_the_soname_of_headers)
{
    write_file("api.h", "void a(void);\nvoid b(void);\n");
    write_file("abicheck.yaml", "soname: libx.so.3\n");
    must("abicheck baseline api.h -o stored && sed -i 2d api.h");
    expect_status(diff("stored api.h"), 1);
    write_file("abicheck.yaml", "soname: libx.so.4\n");
    expect_status(diff("stored api.h"), 0);
}

static void write_breaks(void)
{
    write_file("old.h", "struct outer { struct { int x; } *inner; };\nint null(struct outer *);\n"
                        "#define NO 1\nint wide(int);\n");
    write_file("new.h", "struct outer { struct { int x, y; } *inner; };\n"
                        "#define NO 2\nint wide(long);\n");
}

Test(waivers, printed_lines_work_when_pasted)
{
    write_breaks();
    must("abicheck diff old.h new.h | sed -n '/^waivers:/p; /^  - {/p' >pasted; "
         "sed 's/say why/agreed/' pasted >abicheck.yaml");
    Run run = diff("old.h new.h");
    expect_report(run, "exit 0");
    expect_text(string_at(find_finding(run, "symbol-removed", I686), "waived"), "agreed");
    expect_has(must("abicheck diff old.h new.h"), "agreed");
}

Test(waivers, cover_only_their_targets_and_days)
{
    write_file("old.h", "void a(void);\nvoid b(void);\n");
    write_file("new.h", "void a(void);\n");
    const char *waiver = "waivers:\n  - {rule: symbol-removed, reason: unused, %s}\n";
    write_file("abicheck.yaml", text(waiver, "subject: b, targets: [i686]"));
    expect_report(diff("old.h new.h"), "exit 1\nerror symbol-removed " ON " b");
    write_file("abicheck.yaml", text(waiver, "subject: b, until: 2999-01-01"));
    expect_report(diff("old.h new.h"), "exit 0");
    expect_report(diff("old.h old.h"), "exit 0\nwarning waiver-unused * b");
    write_file("abicheck.yaml", text(waiver, "subject: b, until: 2001-01-01"));
    expect_report(diff("old.h new.h -t x86_64"),
                  "exit 1\nerror symbol-removed " ON " b\nwarning waiver-unused * b");
}

Test(waivers, are_refused_when_incomplete)
{
    write_breaks();
    const char *waivers[][2] = {
        {"rule: symbol-removed", "reason"},
        {"rule: symbol-removed, reason: ''", "reason"},
        {"rule: symbol-remove, reason: unused", "symbol-removed"},
        {"rule: symbol-removed, reason: unused, until: soon", "must be a date"},
        {"rule: symbol-removed, reason: unused, targets: [vax]", "vax"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(waivers); i++) {
        write_file("abicheck.yaml", text("waivers:\n  - {subject: b, %s}\n", waivers[i][0]));
        Run run = shell("abicheck diff old.h new.h");
        expect_status(run, 2);
        expect_has(run.err, waivers[i][1]);
    }
}

Test(diff, an_overflow_is_one_finding_with_the_objects_it_affects)
{
    must("cp \"$ROOT\"/tests/diff/cases/payload-overflows-on-32-bit/*.h .");
    Run run = diff("-t i686 old.h new.h");
    expect_report(run, "exit 1\nany pad *\nerror pad-overflow default " I686 " fixed_group");
    expect_has(shell("abicheck diff -t i686 old.h new.h").out, "affects: world");
}
