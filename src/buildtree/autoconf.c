/* A tree that Autoconf's configure has made, with or without Automake. */
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/slice.h"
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

/* A project may write a file or a folder only where there is none. In a separate build folder, the
 * user's own are hidden, or were there before the first configure, which has made config.log. */
static bool forget_host(Twin *twin, GError **error)
{
    const Site *site = twin_site(twin);
    static char script[] = "find . -mindepth 1 \\( -type d -empty -o ! -type d "
                           "-newermt \"@$(stat -c %.9W \"$0/config.log\" || echo 0)\" \\) "
                           "! -path '*/.*' ! -path ./" STATUS_FILE " ! -name config.site -delete";
    return path_below(site->source_folder, site->build_folder) ||
           twin_must_run(twin, site->build_folder,
                         (char *[]){"sh", "-c", script, (char *)site->build_folder, NULL}, error);
}

/* The lines of config.status's answer. The last and its followers are configure's arguments. */
enum {
    SAYS_CC,
    SAYS_CXX,
    SAYS_HOST,
    SAYS_TARGET,
    SAYS_ARGUMENTS,
    SAYS_COUNT
};

static GStrv ask_status(const Twin *twin, GError **error)
{
    g_autoptr(Strings) question = g_ptr_array_new();
    strings_add(question, "sh");
    strings_add(question, "-c");
    strings_add(question, "printf '@CC@\\n@CXX@\\n@host@\\n@target@\\n' | ./" STATUS_FILE
                          " --file=- && ./" STATUS_FILE " --config");
    g_auto(Output) answer = {0};
    if (!twin_run(twin, twin_site(twin)->build_folder, question, &answer, error))
        return NULL;
    g_auto(GStrv) lines = g_strsplit(answer.out, "\n", SAYS_COUNT);
    if (!answer.succeeded || g_strv_length(lines) < SAYS_COUNT)
        return fail_null(error, "%s", build_complaint(&answer));
    return g_steal_pointer(&lines);
}

static void add_setting(Strings *command, const char *name, const char *value, const char *suffix)
{
    strings_add(command, intern_take(g_strconcat(name, "=", value, suffix, NULL)));
}

/* A later argument wins. A project may skip its tests if it is given a host, so a target that this
 * processor runs poses as the machine itself. Without a build, configure finds out whether it can
 * run its tests. */
static bool configure_for_cross(Twin *twin, GError **error)
{
    const Site *site = twin_site(twin);
    g_autofree char *status = twin_read(twin, path_from(site->build_folder, STATUS_FILE), error);
    g_auto(GStrv) says = status ? ask_status(twin, error) : NULL;
    g_autoptr(Strings) given = g_ptr_array_new();
    if (!says || !command_split(says[SAYS_ARGUMENTS], given, error) ||
        !twin_pose_as_target(twin, error))
        return false;
    const char *source = status_value(status, "srcdir");
    g_autoptr(Strings) command = g_ptr_array_new();
    strings_add(command, intern_take(g_strconcat(
                             *source == '/' ? twin_path(twin, site->source_folder) : source,
                             "/configure", NULL)));
    EACH (const char, argument, given)
        strings_add(command, cross_option(argument));
    strings_add_vector(command, (char *[]){"--quiet", "--cache-file=/dev/null", NULL});
    bool is_native = twin_is_native(twin);
    add_setting(command, "build_alias", is_native ? site->cross->triple : "", "");
    add_setting(command, "host_alias", is_native ? "" : site->cross->triple, "");
    /* A --target that only repeats the host follows it. */
    if (g_str_equal(says[SAYS_HOST], says[SAYS_TARGET]))
        strings_add(command, "target_alias=");
    g_autofree char *c = cross_command(site->cross->c, says[SAYS_CC], " ");
    g_autofree char *cxx = cross_command(site->cross->cxx, says[SAYS_CXX], " ");
    add_setting(command, "CC", c, "");
    add_setting(command, "CPP", c, " -E");
    add_setting(command, "CXX", cxx, "");
    add_setting(command, "CXXCPP", cxx, " -E");
    g_ptr_array_add(command, NULL);
    return forget_host(twin, error) &&
           twin_must_run(twin, site->build_folder, (char *const *)command->pdata, error);
}

static bool uses_automake(const Twin *twin)
{
    return folder_has(twin_site(twin)->source_folder, "Makefile.am");
}

static bool revises(const Site *site, const char *pattern)
{
    EACH (const RevisedFile, file, site->revision->files)
        if (path_below(file->path, site->source_folder) &&
            text_matches(path_name(file->path), pattern))
            return true;
    return false;
}

/* A project's own script may write files that Autoconf reads. It may also want to download. */
static bool bootstrap(const Twin *twin, GError **error)
{
    static const char *const scripts[] = {"./autogen.sh", "./autogen.pl", "./bootstrap",
                                          "./bootstrap.sh"};
    const char *folder = twin_site(twin)->source_folder;
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        if (path_is_file(twin_path(twin, path_from(folder, scripts[i]))) &&
            twin_must_run(twin, folder,
                          (char *[]){"env", "NOCONFIGURE=1", (char *)scripts[i], NULL}, NULL))
            return true;
    return twin_must_run(twin, folder, (char *[]){"autoreconf", "--install", NULL}, error);
}

/* config.status has the user's own arguments, so the tree is brought up to date as after a
 * checkout. A project that tracks what the Autotools write needs none of them, unless its times say
 * so. */
static bool configure_for_revision(Twin *twin, GError **error)
{
    const Site *site = twin_site(twin);
    g_autofree char *status = twin_read(twin, path_from(site->build_folder, STATUS_FILE), error);
    if (!status || !twin_take_revision(twin, error))
        return false;
    if (revises(site, "^configure$"))
        return twin_must_run(twin, site->source_folder,
                             (char *[]){"find",       ".",  "-type", "f",         "(",  "-name",
                                        "aclocal.m4", "-o", "-name", "configure", "-o", "-name",
                                        "*.in",       ")",  "-exec", "touch",     "-r", "configure",
                                        "{}",         "+",  NULL},
                             error);
    bool has_rules = uses_automake(twin) && !strstr(status, "\nS[\"MAINTAINER_MODE_TRUE\"]=\"#\"");
    bool is_stale =
        revises(site, "^configure\\.(ac|in)$|\\.m4$") || (!has_rules && revises(site, "\\.am$"));
    return !is_stale || bootstrap(twin, error);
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

const BuildSystem autoconf_system = {
    "Autoconf", left_out,      locate, configure_for_cross, configure_for_revision,
    describe,   list_installed};
