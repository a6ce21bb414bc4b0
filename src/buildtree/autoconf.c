/* A tree that Autoconf's configure has made, with or without Automake. */
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "buildtree/automake.h"
#include "buildtree/command.h"
#include "buildtree/database.h"
#include "buildtree/plain_make.h"
#include "buildtree/system.h"

#include <string.h>
#include <sys/stat.h>

#define STATUS_FILE "config.status"

/* The value of a shell assignment at the start of a line of config.status, or "". */
static const char *status_value(const char *status, const char *name)
{
    g_autofree char *prefix = g_strconcat("\n", name, "=", NULL);
    const char *start = strstr(status, prefix);
    g_autofree char *value =
        start ? g_strndup(start + strlen(prefix), strcspn(start + strlen(prefix), "\n")) : NULL;
    g_autoptr(Strings) words = g_ptr_array_new();
    return value && command_split(value, words, NULL) && words->len > 0 ? words->pdata[0] : "";
}

static bool locate(Site *site, GError **error)
{
    const char *path = path_from(site->build_folder, STATUS_FILE);
    g_autofree char *status = file_read(path, LIMIT_JSON_BYTES, NULL, error);
    if (!status)
        return false;
    const char *source = status_value(status, "srcdir");
    const char *build = status_value(status, "ac_pwd");
    if (!*source)
        return fail(error, "%s: names no source folder; run configure again", path);
    site->source_folder = path_real(path_from(site->build_folder, source));
    /* The tree may be a copy, or have been configured through a link. */
    if (g_path_is_absolute(build))
        strings_add_vector(site->aliases,
                           (char *[]){(char *)build, (char *)site->build_folder,
                                      (char *)intern_take(g_canonicalize_filename(source, build)),
                                      (char *)site->source_folder, NULL});
    return true;
}

static bool is_newer(const Twin *twin, const char *path, const char *other)
{
    struct stat a;
    struct stat b;
    return stat(twin_path(twin, path), &a) == 0 &&
           (stat(twin_path(twin, other), &b) != 0 || file_times_compare(a.st_mtim, b.st_mtim) > 0);
}

/* Each item of such a list is OUTPUT, or OUTPUT:TEMPLATE. Adds the outputs, and returns whether any
 * is older than its template. */
static bool add_outputs(Twin *twin, const char *list, Strings *outputs)
{
    const Site *site = twin_site(twin);
    g_autoptr(Strings) items = g_ptr_array_new();
    command_split(list, items, NULL);
    bool is_stale = false;
    EACH (const char, item, items) {
        g_auto(GStrv) parts = g_strsplit(item, ":", -1);
        if (!parts[0])
            continue;
        g_autofree char *usual = g_strconcat(parts[0], ".in", NULL);
        const char *template = path_from(site->source_folder, parts[1] ? parts[1] : usual);
        strings_add(outputs, path_from(site->build_folder, parts[0]));
        twin_note_prerequisite(twin, template);
        is_stale |= is_newer(twin, template, path_from(site->build_folder, parts[0]));
    }
    return is_stale;
}

/* A handwritten Makefile.in need not have the rules for this, as Automake's has. */
static bool refresh(Twin *twin, bool has_stale_output, GError **error)
{
    const Site *site = twin_site(twin);
    const char *configure = path_from(site->source_folder, "configure");
    twin_note_prerequisite(twin, configure);
    bool is_stale = is_newer(twin, configure, path_from(site->build_folder, STATUS_FILE));
    return (!is_stale || twin_must_run(twin, site->build_folder,
                                       (char *[]){"./" STATUS_FILE, "--recheck", NULL}, error)) &&
           (!(is_stale || has_stale_output) ||
            twin_must_run(twin, site->build_folder, (char *[]){"./" STATUS_FILE, NULL}, error));
}

/* A project may write a file only where there is none. In a separate build folder, the user's own
 * are hidden, or were there before the first configure, which has made config.log. */
static bool forget_host(Twin *twin, GError **error)
{
    const Site *site = twin_site(twin);
    static char script[] =
        "find . ! -type d -newermt \"@$(stat -c %.9W \"$0/config.log\" || echo 0)\" "
        "! -path '*/.*' ! -path ./" STATUS_FILE " ! -name config.site -delete";
    return path_below(site->source_folder, site->build_folder) ||
           twin_must_run(twin, site->build_folder,
                         (char *[]){"sh", "-c", script, (char *)site->build_folder, NULL}, error);
}

/* A later argument wins. Without --build, configure finds out whether it can run its tests. */
static bool configure_for_cross(Twin *twin, GError **error)
{
    const Site *site = twin_site(twin);
    g_autofree char *status = twin_read(twin, path_from(site->build_folder, STATUS_FILE), error);
    if (!status)
        return false;
    const char *source = status_value(status, "srcdir");
    g_autoptr(Strings) question = g_ptr_array_new();
    strings_add_vector(
        question,
        (char *[]){"sh", "-c",
                   "printf '@CC@\\n@CXX@\\n@host@\\n@target@' | ./" STATUS_FILE " --file=-", NULL});
    g_auto(Output) answer = {0};
    if (!twin_run(twin, site->build_folder, question, &answer, error))
        return false;
    char *rest = answer.out;
    g_autofree char *c = cross_command(site->cross->c, strsep(&rest, "\n"), " ");
    g_autofree char *cxx = cross_command(site->cross->cxx, rest ? strsep(&rest, "\n") : "", " ");
    const char *host = strsep(&rest, "\n");
    /* A --target that only repeats the host follows it. */
    char *target = g_strcmp0(host, strsep(&rest, "\n")) == 0 ? "target_alias=" : "";
    static char script[] =
        "source=$0 host=$1 c=$2 cxx=$3 target=$4; eval \"set -- $(./" STATUS_FILE " --config)\"; "
        "exec \"$source/configure\" \"$@\" --quiet --cache-file=/dev/null --host=\"$host\" "
        "build_alias= host_alias=\"$host\" $target "
        "CC=\"$c\" CXX=\"$cxx\" CPP=\"$c -E\" CXXCPP=\"$cxx -E\"";
    return forget_host(twin, error) &&
           twin_must_run(
               twin, site->build_folder,
               (char *[]){"sh", "-c", script,
                          (char *)(*source == '/' ? twin_path(twin, site->source_folder) : source),
                          (char *)site->cross->triple, c, cxx, target, NULL},
               error);
}

static bool uses_automake(const Twin *twin)
{
    return folder_has(twin_site(twin)->source_folder, "Makefile.am");
}

static bool describe(Twin *twin, Description *description, GError **error)
{
    const char *folder = twin_site(twin)->build_folder;
    g_autofree char *status = twin_read(twin, path_from(folder, STATUS_FILE), error);
    if (!status)
        return false;
    g_autoptr(Strings) files = g_ptr_array_new();
    bool is_stale =
        add_outputs(twin, status_value(status, "config_headers"), description->config_headers);
    is_stale |= add_outputs(twin, status_value(status, "config_files"), files);
    if (uses_automake(twin) ? !automake_describe(twin, description, error)
                            : !refresh(twin, is_stale, error) ||
                                  !plain_make_describe(twin, folder, description, error))
        return false;
    if (!folder_has(folder, DATABASE_FILE) || twin_site(twin)->cross)
        return true;
    /* The user has recorded a real build for the host, which shows the commands of handwritten
     * rules too. */
    twin_note_input(twin, path_from(folder, DATABASE_FILE));
    g_ptr_array_set_size(description->compiles, 0);
    description->gap = NULL;
    return database_read(description, folder, error);
}

static bool list_installed(Twin *twin, Description *description, GError **error)
{
    return uses_automake(twin) || makefile_system.list_installed(twin, description, error);
}

static const char *const left_out[] = {"config.log", ".libs", NULL};

const BuildSystem autoconf_system = {"Autoconf",          left_out, locate,
                                     configure_for_cross, describe, list_installed};
