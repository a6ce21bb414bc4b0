/* Debian's sources of other libraries, configured as their own instructions say. */
#include "support/support.h"

typedef struct {
    char package[16], configure[64], build[4];
    int pads;
    char client_flags[32]; /* what the public headers demand of a program */
} Source;

ParameterizedTestParameters(trees, need_no_option)
{
    static Source sources[] = {
        {"libuv1", "./autogen.sh && ./configure", ".", 19, ""},
        {"lz4", "true", ".", 7, ""},
        {"liburing", "./configure", ".", 0, ""},
        {"fuse3", "meson setup b", "b", 0, "-- -DFUSE_USE_VERSION=31"},
        {"libsodium", "autoreconf -fi && ./configure", ".", 4, ""},
        {"zlib", "./configure", ".", 0, ""},
        {"libyaml", "cmake -B b", "b", 0, ""},
    };
    return cr_make_param_array(Source, sources, G_N_ELEMENTS(sources));
}

static const char *pads_of(const char *arguments)
{
    return must("abicheck check --format json %s | jq -c '.pads[] | [.target, .wrapper, .member, "
                ".pad_bytes, .payload_bytes]' | sort",
                arguments);
}

ParameterizedTest(Source *source, trees, need_no_option)
{
    must("cp -a %s tree && cd tree && %s", fetch_debian("source", "bookworm", source->package),
         source->configure);
    const char *build = text("tree/%s", source->build);
    Run run = check("%s -t x86_64", build);
    expect_status(run, source->pads ? 0 : 2);
    cr_expect_eq((int)json_array_size(json_object_get(parse_json(run), "pads")), source->pads, "%s",
                 source->package);
    expect_text(pads_of(text("%s --every-file", build)), pads_of(build));
    must("abicheck baseline %s -o stored %s && abicheck init %s && abicheck diff stored %s %s",
         build, source->client_flags, build, build, source->client_flags);
}

typedef struct {
    char package[16];
    char configure[160]; /* it runs in a folder beside `source` */
} Installed;

static struct criterion_test_params large_trees(void)
{
    static Installed trees[] = {
        {"fmtlib", "cmake ../source -DFMT_TEST=OFF -DFMT_DOC=OFF"},
        {"hwloc", "../source/configure"},
        {"leveldb", "cmake ../source -DLEVELDB_BUILD_TESTS=OFF -DLEVELDB_BUILD_BENCHMARKS=OFF"},
        {"libfabric", "autoreconf -fi ../source && ../source/configure CFLAGS=-O0"},
        {"libgit2", "cmake ../source -DBUILD_TESTS=OFF -DUSE_HTTPS=OFF -DUSE_NTLMCLIENT=OFF "
                    "-DREGEX_BACKEND=regcomp -DUSE_HTTP_PARSER=system"},
        {"libpng1.6", "cmake ../source"},
        {"libtasn1-6", "../source/configure --disable-doc"},
        {"papi", "cd .. && rmdir build && ln -s source/src build && cd source/src && ./configure"},
        {"rdma-core", "cmake ../source -DNO_MAN_PAGES=1 -DNO_PYVERBS=1"},
        {"yaml-cpp", "cmake ../source -DYAML_CPP_BUILD_TESTS=OFF -DYAML_BUILD_SHARED_LIBS=ON"},
    };
    return cr_make_param_array(Installed, trees, G_N_ELEMENTS(trees));
}

static void configure(const Installed *tree)
{
    must("cp -a %s source && mkdir build && cd build && %s",
         fetch_debian("source", "trixie", tree->package), tree->configure);
}

ParameterizedTestParameters(trees, have_the_headers_that_they_install)
{
    return large_trees();
}

ParameterizedTest(Installed *tree, trees, have_the_headers_that_they_install)
{
    configure(tree);
    const char *listed = must("abicheck baseline -v build -o stored >log 2>&1 && "
                              "sed -n 's|^public header: .*, installed as /||p' log | "
                              "sed 's| and as /|\\n|g' | sort");
    must("abicheck init build && abicheck diff stored build");
    must("top=$PWD && cd -P build && make && make install DESTDIR=$top/root");
    expect_text(listed, must("cd root && find * -type f -path '*/include/*' | sort"));
}

/* A header that no command reads, and that does not parse alone, is skipped with a note; only
 * --every-file may reach it through another such header. And --every-file has no figures for a pad
 * if one of the sources that it alone parses leaves the layout unknown. */
static const char *figures_in(const char *report)
{
    return must(
        "jq -c --slurpfile quick quick.json --slurpfile every every.json '"
        "[$quick[0].findings[] | select(.message | test(\"does not build it\")) | .file] "
        "as $unbuilt | [$every[0].findings[] | select(.rule == \"layout-unknown\") | "
        "[.target, .subject]] as $unknown | .pads[] | "
        "select((.file | IN($unbuilt[])) or ([.target, .wrapper] | IN($unknown[])) | not) | "
        "[.configuration, .target, .file, .wrapper, .member, .pad_bytes, .payload_bytes]' "
        "%s | sort",
        report);
}

static int check_into(const char *report, const char *arguments)
{
    Run run = check("-v %s", arguments);
    expect_lacks(run.err, "every command is parsed, as the parser and the replay differ");
    write_file(report, run.out);
    expect_text(must("jq '.pads | type' %s", report), "\"array\"");
    return run.status;
}

/* With --every-file, each command's parse is held against its replay. Returns the figures. */
static const char *expect_replay_loses_nothing(const char *arguments)
{
    int quick = check_into("quick.json", arguments);
    int every = check_into("every.json", text("%s --every-file", arguments));
    const char *figures = figures_in("quick.json");
    /* A source that does not compile in whole gives --every-file no figures. */
    for (char **pad = g_strsplit(figures_in("every.json"), "\n", -1); every == 2 && *pad; pad++)
        expect_has(figures, *pad);
    if (every != 2)
        expect_text(figures, figures_in("every.json"));
    /* Only --every-file meets the errors of a source that reaches no pad. */
    cr_expect(quick == (*figures ? every : 2) || every == 2, "exit %d, and %d with --every-file",
              quick, every);
    return figures;
}

ParameterizedTestParameters(trees, have_the_pads_of_every_file)
{
    return large_trees();
}

ParameterizedTest(Installed *tree, trees, have_the_pads_of_every_file)
{
    configure(tree);
    expect_replay_loses_nothing("build");
}

Test(trees, openmpi_has_the_pads_of_every_file)
{
    const char *releases[] = {"bookworm", "trixie"};
    for (size_t i = 0; i < G_N_ELEMENTS(releases); i++) {
        const char *tree = must("cd \"$ROOT\" && scripts/configure-openmpi %s", releases[i]);
        expect_has(expect_replay_loses_nothing(text("-c openmpi %s", g_shell_quote(tree))),
                   "ompi_predefined_communicator_t");
    }
}

Test(trees, the_filter_loses_no_pad_of_linuxs_user_headers)
{
    const char *filtered = pads_of("/usr/include/linux");
    expect_has(filtered, "kvm_irqchip.chip");
    /* Some parse only after others, so reading them all measures no more. */
    for (char **pad = g_strsplit(pads_of("/usr/include/linux --every-file"), "\n", -1); *pad; pad++)
        expect_has(filtered, *pad);
}
