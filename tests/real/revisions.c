/* --since on an unbuilt tree, held against a comparison of the two revisions as they are installed.
 * A seed chooses the size of a project, the user's option and one change. SEEDS and FIRST_SEED
 * choose others. */
#include "support/support.h"

#include <stdlib.h>

#define COMMIT "git add -A && git -c user.name=t -c user.email=t@example.invalid commit -qm"

/* Each is a command in the project's folder. $N is the number of one of its functions, and $BUILD
 * names its build files. */
static const char *const changes[] = {
    "echo More >>README",
    "echo '/* A remark */' >>include/w.h",
    "sed -i 's/int id;/long first; int id;/' include/w.h",
    "sed -i \"s/int w_$N(int n)/int w_$N(long long n)/\" include/w.h s$N.c",
    "sed -i \"/ w_$N(/d\" include/w.h",
    "sed -i \"/ w_$N(/d\" include/w.h s$N.c && sed -i \"/w_$N;/d\" w.map",
    "sed -i '/w_never/d' include/w.h",
    "sed -i \"s/^W_API \\(int w_$N(\\)/\\1/\" include/w.h",
    "sed -i 's/\"default\"/\"hidden\"/' include/w.h",
    "sed -i 's/return n/return 2 * n/' s$N.c",
    "sed -i \"/ w_$N(/d\" s$N.c",
    "echo 'int helper(void) { return 1; }' >>s$N.c",
    "sed -i 's/w_table\\[4\\]/w_table[8]/' s0.c",
    "sed -i 's/HAS_EXTRA 1/HAS_EXTRA 0/' private.h",
    "sed -i 's/int cache;/long cache, more;/' private.h",
    ("sed -i 's/^.. new ..$/W_API int w_new(void);/' include/w.h && "
     "echo 'int w_new(void) { return 0; }' >>s$N.c && echo 'W_2 { global: w_new; } W_1;' >>w.map"),
    "sed -i \"/w_$N;/d\" w.map",
    "sed -i s/W_1/W_9/ w.map",
    "echo '/* A remark */' >>w.map",
    "sed -i 's/@NAME_BYTES@/(@NAME_BYTES@ + 8)/' w_config.h.in",
    "echo '/* A remark */' >>w_config.h.in",
    "sed -i s/16/32/ $BUILD",
    "sed -i s/24/48/ $BUILD",
    "sed -i s/W_PLAIN/W_LEAN/ $BUILD",
    "sed -i s/77/78/ $BUILD",
    "sed -i s/77/78/ $BUILD && sed -i 's/int id;/long first; int id;/' include/w.h",
    "for file in $BUILD; do echo '# A remark' >>$file; done",
    "git mv s$N.c moved.c && sed -i s/s$N.c/moved.c/ $BUILD",
};

typedef struct {
    const char *files;                        /* as $BUILD */
    void (*write)(const char *sources);       /* with spaces between them */
    const char *configure, *option, *install; /* in a folder beside the project's */
} System;

static void write_cmake(const char *sources)
{
    write_file(
        "p/CMakeLists.txt",
        text("cmake_minimum_required(VERSION 3.19)\nproject(w C)\n"
             "set(NAME_BYTES 16)\nset(SLOTS 24 CACHE STRING \"\")\nconfigure_file(w_config.h.in "
             "w_config.h)\n"
             "add_library(w SHARED %s)\ntarget_include_directories(w PUBLIC include "
             "${CMAKE_BINARY_DIR})\n"
             "target_compile_options(w PRIVATE -fvisibility=hidden -DW_BUILD -DW_PLAIN)\n"
             "target_link_options(w PRIVATE -Wl,--version-script=${CMAKE_SOURCE_DIR}/w.map)\n"
             "set_target_properties(w PROPERTIES SOVERSION 77)\ninstall(TARGETS w)\n"
             "install(FILES include/w.h ${CMAKE_BINARY_DIR}/w_config.h TYPE INCLUDE)\n",
             sources));
}

static void write_meson(const char *sources)
{
    write_file("p/meson_options.txt", "option('slots', type: 'integer', value: 24)\n");
    write_file(
        "p/meson.build",
        text(
            "project('w', 'c', default_options: ['buildtype=plain'])\n"
            "configure_file(input: 'w_config.h.in', output: 'w_config.h', install_dir: 'include',\n"
            "  configuration: {'NAME_BYTES': 16, 'SLOTS': get_option('slots')})\n"
            "shared_library('w', '%s'.split(), include_directories: 'include', soversion: '77', "
            "install: true,\n"
            "  c_args: ['-fvisibility=hidden', '-DW_BUILD', '-DW_PLAIN'],\n"
            "  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'w.map')\n"
            "install_headers('include/w.h')\n",
            sources));
}

static void write_automake(const char *sources)
{
    write_file("p/.gitignore",
               "/aux\n/autom4te.cache\n/aclocal.m4\n/configure\n/Makefile.in\n*~\n");
    write_file("p/configure.ac",
               "AC_INIT([w], [1])\nAC_CONFIG_AUX_DIR([aux])\nAM_INIT_AUTOMAKE([foreign])\nCFLAGS=\n"
               "LT_INIT([disable-static])\nAC_SUBST([NAME_BYTES], [16])\nAC_ARG_VAR([SLOTS], "
               "[])\n: ${SLOTS=24}\n"
               "AC_CONFIG_FILES([Makefile w_config.h])\nAC_OUTPUT\n");
    write_file("p/Makefile.am",
               text("lib_LTLIBRARIES = libw.la\nlibw_la_SOURCES = %s\n"
                    "AM_CFLAGS = -I$(srcdir)/include -fvisibility=hidden -DW_BUILD -DW_PLAIN\n"
                    "libw_la_LDFLAGS = -version-info 77 -Wl,--version-script=$(srcdir)/w.map\n"
                    "include_HEADERS = include/w.h\nnodist_include_HEADERS = w_config.h\n",
                    sources));
}

/* Returns the names of the sources. */
static const char *write_project(int count)
{
    GString *header = g_string_new(
        "#pragma once\n#include \"w_config.h\"\n#ifdef W_BUILD\n"
        "#define W_API __attribute__((visibility(\"default\")))\n#else\n#define W_API\n#endif\n"
        "struct w_item { int id; char name[W_NAME_BYTES]; int slots[W_SLOTS]; };\n"
        "W_API int w_fill(struct w_item item);\nW_API int w_extra(void);\nW_API int "
        "w_plain(void);\n"
        "W_API int w_never(void);\nW_API extern int w_table[];\n/* new */\n");
    GString *map = g_string_new("W_1 {\nglobal:\nw_fill;\nw_extra*;\nw_plain*;\nw_table;\n");
    GString *sources = g_string_new("s0.c");
    for (int i = 1; i <= count; i++) {
        g_string_append_printf(header, "W_API int w_%d(int n);\n", i);
        g_string_append_printf(map, "w_%d;\n", i);
        g_string_append_printf(sources, " s%d.c", i);
        write_file(text("p/s%d.c", i),
                   text("#include \"w.h\"\nint w_%d(int n) { return n; }\n", i));
    }
    write_file("p/include/w.h", header->str);
    write_file("p/w.map", text("%slocal: *;\n};\n", map->str));
    write_file("p/w_config.h.in", "#define W_NAME_BYTES @NAME_BYTES@\n#define W_SLOTS @SLOTS@\n");
    write_file("p/private.h", "#define HAS_EXTRA 1\nstruct state { int cache; };\n");
    write_file(
        "p/s0.c",
        "#include \"w.h\"\n#include \"private.h\"\nint w_table[4];\n"
        "int w_fill(struct w_item item) { return item.id; }\nint w_never(void) { return 0; }\n"
        "#if HAS_EXTRA\nint w_extra(void) { return 0; }\n#endif\n"
        "#ifdef W_PLAIN\nint w_plain(void) { return 0; }\n#endif\n");
    write_file("p/README", "w\n");
    return sources->str;
}

static void hold_against_installs(const System *system)
{
    unsigned first =
        g_getenv("FIRST_SEED") ? (unsigned)strtoul(g_getenv("FIRST_SEED"), NULL, 10) : 0;
    unsigned count =
        g_getenv("SEEDS") ? (unsigned)strtoul(g_getenv("SEEDS"), NULL, 10) : G_N_ELEMENTS(changes);
    for (unsigned seed = first; seed < first + count; seed++) {
        GRand *random = g_rand_new_with_seed(seed);
        int functions = g_rand_int_range(random, 1, 5);
        const char *change = changes[seed % G_N_ELEMENTS(changes)];
        const char *configure =
            text("%s %s", system->configure, g_rand_boolean(random) ? system->option : "");
        system->write(write_project(functions));
        must("cd p && git init -q && " COMMIT " Start");
        must("mkdir one && cd one && %s && DESTDIR=$PWD/../old %s", configure, system->install);
        must("cd p && N=%d BUILD='%s' && %s && " COMMIT " Change",
             g_rand_int_range(random, 1, functions + 1), system->files, change);
        must("mkdir two && cd two && %s", configure);
        Run since = diff("two --since HEAD~ -t x86_64");
        must("cd two && DESTDIR=$PWD/../new %s", system->install);
        Run installed = diff("old new -t x86_64");
        cr_expect_lt(installed.status, 2, "seed %u: %s", seed, installed.out);
        cr_expect(since.status == installed.status &&
                      g_str_equal(verdict_of(since, X86_64), verdict_of(installed, X86_64)),
                  "seed %u, %s: --since gives %d and %s, the installs %d and %s\n%s", seed, change,
                  since.status, verdict_of(since, X86_64), installed.status,
                  verdict_of(installed, X86_64), since.err);
        must("rm -rf p one two old new");
    }
}

Test(revisions, cmake)
{
    hold_against_installs(
        &(System){"CMakeLists.txt", write_cmake, "cmake ../p", "-DSLOTS=5", "make install"});
}

Test(revisions, meson)
{
    hold_against_installs(&(System){"meson.build meson_options.txt", write_meson,
                                    "meson setup . ../p", "-Dslots=5", "ninja install"});
}

Test(revisions, automake)
{
    hold_against_installs(&(System){"configure.ac Makefile.am", write_automake,
                                    "autoreconf -i ../p && ../p/configure", "SLOTS=5",
                                    "make install"});
}

ParameterizedTestParameters(revisions, cases)
{
    return folders_in("tests/faults/since");
}

ParameterizedTest(Folder *folder, revisions, cases)
{
    run_fault_case("since", folder);
}
