/* Whole releases of Debian 12 against Debian 13, with no option. The verdicts are model-labelled.
 */
#include "support/support.h"

static const struct {
    const char *old, *new;
    int status;
    const char *culprit;
} upgrades[] = {
    {"libasound2-dev libasound2", "libasound2-dev libasound2t64", 0, NULL},
    {"libcairo2-dev libcairo2", "libcairo2-dev libcairo2", 0, NULL},
    {"libcurl4-openssl-dev libcurl4", "libcurl4-openssl-dev libcurl4t64", 1, "CURLOPT_OBSOLETE40"},
    {"libdbus-1-dev libdbus-1-3", "libdbus-1-dev libdbus-1-3", 0, NULL},
    {"libfreetype-dev libfreetype6", "libfreetype-dev libfreetype6", 1, "FT_ColorStop"},
    {"libglib2.0-dev libglib2.0-0", "libgio-2.0-dev libglib2.0-0t64", 1, "_GFileIface"},
    {"libgnutls28-dev libgnutls30", "libgnutls28-dev libgnutls30t64", 0, NULL},
    {"libjansson-dev libjansson4", "libjansson-dev libjansson4", 0, NULL},
    {"libbpf-dev libbpf1", "libbpf-dev libbpf1", 0, NULL},
    {"libevent-dev libevent-2.1-7", "libevent-dev libevent-2.1-7t64", 0, NULL},
    {"libjpeg62-turbo-dev libjpeg62-turbo", "libjpeg62-turbo-dev libjpeg62-turbo", 0, NULL},
    {"libpng-dev libpng16-16", "libpng-dev libpng16-16t64", 0, NULL},
    {"libssh2-1-dev libssh2-1", "libssh2-1-dev libssh2-1t64", 1, "KBDINT_PROMPT"},
    {"libuv1-dev libuv1", "libuv1-dev libuv1t64", 0, NULL},
    {"nettle-dev libnettle8", "nettle-dev libnettle8t64", 0, NULL},
    {"libssl-dev libssl3", "libssl-dev libssl3t64", 1, "TLS_ST_CR_CERT_STATUS"},
    {"libsqlite3-dev libsqlite3-0", "libsqlite3-dev libsqlite3-0", 1, "sqlite3_module"},
    {"libsystemd-dev libsystemd0", "libsystemd-dev libsystemd0", 0, NULL},
    {"liblzma-dev liblzma5", "liblzma-dev liblzma5", 0, NULL},
    {"libzstd-dev libzstd1", "libzstd-dev libzstd1", 0, NULL},
};

/* Downloads the packages, unpacks them into the folder `side`, and gives them as options. */
static const char *fetch(const char *side, const char *release, const char *packages)
{
    const char *files = must("cd \"$ROOT\" && scripts/fetch-debian files %s %s", release, packages);
    GString *options = g_string_new("");
    must("rm -rf %s", side);
    for (char **file = g_strsplit(files, "\n", -1); *file; file++) {
        must("dpkg-deb -x %s %s", g_shell_quote(*file), side);
        g_string_append_printf(options, " --%s %s", side, g_shell_quote(*file));
    }
    return options->str;
}

Test(releases, debian_upgrades_as_files_and_unpacked)
{
    for (size_t i = 0; i < G_N_ELEMENTS(upgrades); i++) {
        Run packed = diff("%s%s", fetch("old", "bookworm", upgrades[i].old),
                          fetch("new", "trixie", upgrades[i].new));
        Run runs[] = {packed, diff("old new")};
        for (size_t k = 0; k < G_N_ELEMENTS(runs); k++) {
            expect_status(runs[k], upgrades[i].status);
            expect_lacks(runs[k].out, "\"unchecked\"");
            if (upgrades[i].culprit)
                expect_has(runs[k].out, upgrades[i].culprit);
        }
    }
}

Test(releases, openmpi_shows_its_public_changes)
{
    Run run = diff("-c openmpi --configuration default%s%s",
                   fetch("old", "bookworm", "libopenmpi-dev libopenmpi3"),
                   fetch("new", "trixie", "libopenmpi-dev libopenmpi40"));
    expect_status(run, 1);
    write_file("report.json", run.out);
    const char *errors = "jq -r '.findings[] | select(.class == \"break\" and .libraries == "
                         "[\"libmpi.so.40\"]) | .subject' report.json";
    expect_text(must("%s | grep -c '^P\\?MPIX_.*_init$'", errors), "44");
    expect_lacks(must("%s", errors), "ompi_");
    expect_has(run.out, "IMPI_CLIENT_SIZE was removed");
}
