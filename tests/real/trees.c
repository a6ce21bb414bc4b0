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

Test(trees, the_filter_loses_no_pad_of_linuxs_user_headers)
{
    const char *filtered = pads_of("/usr/include/linux");
    expect_has(filtered, "kvm_irqchip.chip");
    /* Some parse only after others, so reading them all measures no more. */
    for (char **pad = g_strsplit(pads_of("/usr/include/linux --every-file"), "\n", -1); *pad; pad++)
        expect_has(filtered, *pad);
}
