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

/* With --every-file, each command's parse is held against its replay. Returns the figures. A header
 * that no command reads, and that does not parse alone, is skipped with a note; only --every-file
 * may reach it through another such header. */
static const char *expect_replay_loses_nothing(const char *arguments)
{
    const char *figures[2];
    int statuses[2];
    for (int every_file = 0; every_file < 2; every_file++) {
        Run run = check("-v %s %s", arguments, every_file ? "--every-file" : "");
        expect_lacks(run.err, "every command is parsed, as the parser and the replay differ");
        write_file("report.json", run.out);
        expect_text(must("jq '.pads | type' report.json"), "\"array\"");
        if (!every_file)
            must("jq '[.findings[] | select(.message | test(\"does not build it\")) | .file]' "
                 "report.json >unbuilt.json");
        figures[every_file] =
            must("jq -c --slurpfile unbuilt unbuilt.json '.pads[] | select(.file | "
                 "IN($unbuilt[0][]) | not) | [.configuration, .target, .file, .wrapper, .member, "
                 ".pad_bytes, .payload_bytes]' report.json | sort");
        statuses[every_file] = run.status;
    }
    /* A source that does not compile in whole gives --every-file no figures. */
    bool is_partial = statuses[1] == 2 ||
                      *must("jq '.findings[] | select(.rule == \"layout-unknown\")' report.json");
    for (char **pad = g_strsplit(figures[1], "\n", -1); is_partial && *pad; pad++)
        expect_has(figures[0], *pad);
    if (!is_partial)
        expect_text(figures[0], figures[1]);
    /* Only --every-file meets the errors of a source that reaches no pad. */
    cr_expect(statuses[0] == (*figures[0] ? statuses[1] : 2) || statuses[1] == 2,
              "exit %d, and %d with --every-file", statuses[0], statuses[1]);
    return figures[0];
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
