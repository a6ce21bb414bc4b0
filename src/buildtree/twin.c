#include "buildtree/twin.h"

#include "base/cache.h"
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/packages.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/scratch.h"
#include "base/shipped.h"
#include "buildtree/twin_state.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* curl, wget and Python refuse a proxy of an unknown scheme before they open a socket. */
#define NO_DOWNLOAD "abicheck-starts-no-download"

Twin *twin_new(const Site *site, const SiteFiles *files, const Strings *neighbours,
               const Workers *workers, GError **error)
{
    Arena *arena = arena_new();
    g_autoptr(Twin) twin = ARENA_NEW(arena, Twin);
    *twin = (Twin){.arena = arena,
                   .scratch = scratch_new(error),
                   .site = site,
                   .files = site_files_with(arena, site, files, neighbours),
                   .neighbours = neighbours,
                   .workers = workers,
                   .inputs = arena_table(arena, NULL, NULL),
                   .stems = arena_table(arena, NULL, NULL)};
    if (twin->scratch && scratch_write(twin->scratch, CACHE_TAG_FILE, CACHE_TAG_TEXT, error)) {
        twin->shows_reads = file_shows_reads(twin_own_path(twin, CACHE_TAG_FILE));
        twin->prefix = twin_own_path(twin, "twin");
        twin->mirrored = mirror_make(arena, twin->prefix, site, twin->files,
                                     twin->shows_reads ? neighbours : NULL, workers, error);
    }
    EACH (const char, path, neighbours)
        twin_note_input(twin, path);
    /* A build that copies a header to its own folder may look at no more than its time. */
    EACH (const char, path, files->files)
        if (role_is_header(path_role(path)) && site_source_for(site, path) != path)
            twin_note_prerequisite(twin, path);
    if (twin->mirrored)
        return g_steal_pointer(&twin);
    g_prefix_error(error,
                   "%s: its build system runs in a copy, for which TMPDIR must name a "
                   "folder with room\n  ",
                   site->build_folder);
    return NULL;
}

void twin_free(Twin *twin)
{
    g_clear_pointer(&twin->scratch, scratch_free);
    arena_free(twin->arena);
}

const Site *twin_site(const Twin *twin)
{
    return twin->site;
}

const Workers *twin_workers(const Twin *twin)
{
    return twin->workers;
}

bool twin_owns(const Twin *twin, const char *path)
{
    return path_below(path, path_folder(twin->prefix)) != NULL;
}

const char *twin_path(const Twin *twin, const char *path)
{
    return intern_take(g_strconcat(twin_owns(twin, path) ? "" : twin->prefix, path, NULL));
}

const char *twin_real(const Twin *twin, const char *path)
{
    g_autofree char *copy = g_strconcat(twin->prefix, path, NULL);
    g_autofree char *real = realpath(copy, NULL);
    return !real ? path_real(path)
                 : g_intern_string(path_below(real, twin->prefix) ? real + strlen(twin->prefix)
                                                                  : real);
}

const char *twin_moved_text(const Twin *twin, const char *text)
{
    g_autoptr(Strings) moves = g_ptr_array_new();
    EACH (char, root, twin->files->roots)
        strings_add_vector(moves, (char *[]){root, root, NULL});
    g_autoptr(GString) moved = mirror_moved_text(twin->prefix, moves, text);
    return g_intern_string(moved ? moved->str : text);
}

char *twin_strip_prefix(const Twin *twin, char *text)
{
    char *to = text ? strstr(text, twin->prefix) : NULL;
    for (const char *from = to; from;) {
        from += strlen(twin->prefix);
        const char *next = strstr(from, twin->prefix);
        size_t length = next ? (size_t)(next - from) : strlen(from) + 1;
        memmove(to, from, length);
        to += length;
        from = next;
    }
    return text;
}

char *twin_read(const Twin *twin, const char *path, GError **error)
{
    char *text = file_read(twin_path(twin, path), LIMIT_JSON_BYTES, NULL, error);
    if (!text && error && *error)
        twin_strip_prefix(twin, (*error)->message);
    return twin_strip_prefix(twin, text);
}

json_t *twin_read_json(const Twin *twin, const char *path, GError **error)
{
    g_autofree char *text = twin_read(twin, path, error);
    return text ? json_parse(path, text, strlen(text), error) : NULL;
}

const char *twin_own_path(const Twin *twin, const char *name)
{
    return path_from(path_real(twin->scratch->path), name);
}

const char *twin_stage(const Twin *twin)
{
    return twin_own_path(twin, "stage");
}

const char *twin_write_script(const Twin *twin, const char *name, GError **error)
{
    return scratch_write(twin->scratch, name, shipped_text(name), error) ? twin_own_path(twin, name)
                                                                         : NULL;
}

/* From now on, the build finds this script before any program of its name. */
static bool add_program(Twin *twin, const char *name, const char *script, GError **error)
{
    g_autofree char *relative = g_build_filename("bin", name, NULL);
    const char *path = twin_own_path(twin, relative);
    if (!scratch_write(twin->scratch, relative, script, error))
        return false;
    twin->search_path =
        intern_take(g_strdup_printf("PATH=%s:%s", path_folder(path), g_getenv("PATH")));
    return chmod(path, 0700) == 0 || fail(error, "%s: %s", path, g_strerror(errno));
}

bool twin_is_native(const Twin *twin)
{
    return twin->personality != NULL;
}

bool twin_pose_as_target(Twin *twin, GError **error)
{
    const Cross *cross = twin_site(twin)->cross;
    g_autofree char *uname = g_strdup_printf(
        "#!/bin/sh\ncommand -p uname \"$@\" | sed \"s/$(command -p uname -m)/%s/g\"\n",
        cross->processor);
    g_autofree char *getconf = g_strdup_printf(
        "#!/bin/sh\nif [ \"$*\" = LONG_BIT ]; then echo %u; else command -p getconf \"$@\"; fi\n",
        cross->abi->pointer_bytes * 8);
    twin->personality = cross_is_native(cross) ? cross->processor : NULL;
    return add_program(twin, "uname", uname, error) &&
           add_program(twin, "arch", "#!/bin/sh\nuname -m\n", error) &&
           add_program(twin, "getconf", getconf, error);
}

static bool can_start(const char *program, GError **error)
{
    bool exists = strchr(program, '/') || program_exists(program);
    if (!exists)
        fail(error, "%s is needed to read this tree\n  install it: %s", program,
             install_command(g_str_equal(program, "ninja") ? "ninja-build" : program));
    else if (scratch_is_interrupted())
        fail(error, "interrupted");
    return exists && !scratch_is_interrupted();
}

bool twin_run(const Twin *twin, const char *folder, const Strings *command, Output *output,
              GError **error)
{
    if (!can_start(command->pdata[0], error))
        return false;
    g_autoptr(Strings) whole = g_ptr_array_new();
    /* The shell changes the folder, so that this process need not be forked to do so. */
    strings_add_vector(whole, (char *[]){"sh", "-c", "cd \"$0\" && exec env \"$@\"",
                                         (char *)twin_path(twin, folder), NULL});
    /* A hook's variables for git are those of the user's checkout. */
    g_auto(GStrv) unset = g_strsplit("no_proxy NO_PROXY DESTDIR MAKELEVEL MFLAGS GIT_DIR "
                                     "GIT_INDEX_FILE GIT_WORK_TREE",
                                     " ", -1);
    for (char **name = unset; *name; name++)
        strings_add_vector(whole, (char *[]){"-u", *name, NULL});
    g_auto(GStrv) proxies = g_strsplit("http_proxy https_proxy ftp_proxy all_proxy HTTP_PROXY "
                                       "HTTPS_PROXY FTP_PROXY ALL_PROXY",
                                       " ", -1);
    for (char **name = proxies; *name; name++)
        strings_add(whole, intern_take(g_strconcat(*name, "=" NO_DOWNLOAD "://none", NULL)));
    strings_add_vector(whole,
                       (char *[]){"GIT_ALLOW_PROTOCOL=file", "GIT_OPTIONAL_LOCKS=0",
                                  "PYTHONDONTWRITEBYTECODE=1", (char *)twin->search_path, NULL});
    if (twin->personality)
        strings_add_vector(whole, (char *[]){"setarch", (char *)twin->personality, NULL});
    strings_add_all(whole, command);
    if (!process_run(whole, NULL, output, error))
        return false;
    twin_strip_prefix(twin, output->out);
    twin_strip_prefix(twin, output->err);
    return !scratch_is_interrupted() || fail(error, "interrupted");
}

bool twin_must_run(const Twin *twin, const char *folder, char *const *command, GError **error)
{
    g_autoptr(Strings) words = g_ptr_array_new();
    strings_add_vector(words, command);
    g_auto(Output) output = {0};
    return twin_run(twin, folder, words, &output, error) &&
           (output.succeeded || fail(error, "%s", build_complaint(&output)));
}

bool build_tried_download(const Output *output)
{
    return strstr(output->err, NO_DOWNLOAD) || strstr(output->out, NO_DOWNLOAD);
}

const char *twin_install_folder(const Twin *twin)
{
    return path_from(twin->site->build_folder, "written-by-install");
}
