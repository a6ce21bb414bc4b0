/* No build system says all that it reads: a configure script may take a version from a header, and
 * a generator may open anything. So the twin asks the file system. Each copy starts with an ancient
 * time of access, which the kernel replaces at the first read. Where it keeps no such times, every
 * file counts as read. */
#include "buildtree/twin.h"

#include "base/cache.h"
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/packages.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/scratch.h"
#include "base/slice.h"
#include "buildtree/mirror.h"

#include <fcntl.h>
#include <string.h>

/* curl, wget and Python refuse a proxy of an unknown scheme before they open a socket. */
#define NO_DOWNLOAD "abicheck-starts-no-download"

struct Twin {
    Arena *arena;
    Scratch *scratch;
    const char *prefix;
    const Site *site;
    const SiteFiles *files;
    const Strings *neighbours;
    const Workers *workers;
    GHashTable *mirrored; /* path -> Mirrored */
    GHashTable *inputs;   /* paths */
    GHashTable *stems;    /* of the prerequisites */
    bool shows_reads;
};

static bool mark_unread(const char *copy)
{
    return utimensat(AT_FDCWD, copy, (struct timespec[]){{MIRROR_UNREAD, 0}, {0, UTIME_OMIT}},
                     AT_SYMLINK_NOFOLLOW) == 0;
}

static bool keeps_access_times(const char *file)
{
    struct stat status;
    g_autofree char *text =
        mark_unread(file) ? file_read(file, LIMIT_SOURCE_BYTES, NULL, NULL) : NULL;
    return text && stat(file, &status) == 0 && status.st_atime != MIRROR_UNREAD;
}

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
        twin->shows_reads = keeps_access_times(twin_own_path(twin, CACHE_TAG_FILE));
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

static bool is_own_file(const Twin *twin, const char *path)
{
    return path_below(path, path_folder(twin->prefix)) != NULL;
}

const char *twin_path(const Twin *twin, const char *path)
{
    return intern_take(g_strconcat(is_own_file(twin, path) ? "" : twin->prefix, path, NULL));
}

const char *twin_real(const Twin *twin, const char *path)
{
    g_autofree char *copy = g_strconcat(twin->prefix, path, NULL);
    g_autofree char *real = realpath(copy, NULL);
    return !real ? path_real(path)
                 : g_intern_string(path_below(real, twin->prefix) ? real + strlen(twin->prefix)
                                                                  : real);
}

static char *without_prefix(const Twin *twin, char *text)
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
        without_prefix(twin, (*error)->message);
    return without_prefix(twin, text);
}

const char *twin_own_path(const Twin *twin, const char *name)
{
    return path_from(path_real(twin->scratch->path), name);
}

const char *twin_write_own(const Twin *twin, const char *name, const char *text, GError **error)
{
    return scratch_write(twin->scratch, name, text, error) ? twin_own_path(twin, name) : NULL;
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
    strings_add_vector(whole, (char *[]){"GIT_ALLOW_PROTOCOL=file", "GIT_OPTIONAL_LOCKS=0",
                                         "PYTHONDONTWRITEBYTECODE=1", NULL});
    strings_add_all(whole, command);
    if (!process_run(whole, NULL, output, error))
        return false;
    without_prefix(twin, output->out);
    without_prefix(twin, output->err);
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

/* Ninja and Meson report on standard output. Ninja repeats the command below its heading. */
static const char *start_of_complaint(const Output *output)
{
    const char *ninja = strstr(output->out, "FAILED: ");
    for (int line = 0; ninja && line < 2 && strchr(ninja, '\n'); line++)
        ninja = strchr(ninja, '\n') + 1;
    const char *meson = strstr(output->out, "ERROR: ");
    const char *found = ninja ? ninja : !*output->err ? meson : NULL;
    found = found ? found : strstr(output->err, "CMake Error");
    return found ? found : output->err;
}

const char *build_complaint(const Output *output)
{
    enum {
        MOST_LINES = 6,
        LONGEST_LINE = 300
    };
    const char *start = start_of_complaint(output);
    g_auto(GStrv) lines = g_strsplit(start, "\n", -1);
    g_autoptr(Strings) kept = g_ptr_array_new();
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line) && !strings_have(kept, *line))
            strings_add(kept, intern_take(g_strndup(*line, LONGEST_LINE)));
    /* With no heading to go by, the last lines say most. */
    if (kept->len > MOST_LINES)
        g_ptr_array_remove_range(
            kept, start == output->err && !g_str_has_prefix(start, "CMake Error") ? 0 : MOST_LINES,
            kept->len - MOST_LINES);
    return kept->len ? intern_take(strings_join(kept, "\n  ")) : "it fails without a message";
}

bool build_tried_download(const Output *output)
{
    return strstr(output->err, NO_DOWNLOAD) || strstr(output->out, NO_DOWNLOAD);
}

static const char *stem_of(const char *path)
{
    const char *name = path_name(path);
    const char *suffix = strrchr(name, '.');
    return intern_take(g_strndup(name, suffix ? (size_t)(suffix - name) : strlen(name)));
}

void twin_note_input(Twin *twin, const char *path)
{
    g_hash_table_add(twin->inputs, (void *)g_intern_string(path));
}

void twin_note_prerequisite(Twin *twin, const char *path)
{
    g_hash_table_add(twin->stems, (void *)stem_of(path));
    g_hash_table_add(twin->stems, (void *)g_intern_string(path_name(path)));
}

void twin_note_commands(Twin *twin, const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t\n\"'`;&|<>()=", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **word = words; *word; word++) {
        if (!(**word == '/' ||
              (g_ascii_isalpha(**word) && !strchr(*word, '/') && path_role(*word) == ROLE_NONE)) ||
            !g_hash_table_add(seen, *word))
            continue;
        g_autofree char *path = **word == '/' ? g_strdup(*word) : g_find_program_in_path(*word);
        if (path && path_is_file(path) && !is_own_file(twin, path))
            twin_note_input(twin, path);
    }
}

bool twin_add_missed(const Twin *twin, Strings *neighbours)
{
    guint before = neighbours->len;
    GHashTableIter each;
    const Mirrored *file = NULL;
    for (g_hash_table_iter_init(&each, twin->mirrored);
         g_hash_table_iter_next(&each, NULL, (void **)&file);) {
        struct stat status;
        if (file->is_closed && lstat(twin_path(twin, file->stamp.path), &status) == 0 &&
            status.st_atime != MIRROR_UNREAD)
            strings_add(neighbours, file->stamp.path);
    }
    return neighbours->len > before;
}

const char *twin_install_folder(const Twin *twin)
{
    return path_from(twin->site->build_folder, "written-by-install");
}

static bool is_unchanged(const Mirrored *file, const struct stat *status)
{
    return status->st_mtim.tv_sec == file->modified.tv_sec &&
           status->st_mtim.tv_nsec == file->modified.tv_nsec;
}

void twin_add_read(Twin *twin, Strings *paths)
{
    GHashTableIter each;
    const char *path = NULL;
    const Mirrored *file = NULL;
    for (g_hash_table_iter_init(&each, twin->mirrored);
         g_hash_table_iter_next(&each, (void **)&path, (void **)&file);) {
        if (file->is_link ? !file->leads_outside || file->is_closed : file->stamp.identity == 0)
            continue;
        g_autofree char *copy = g_strconcat(twin->prefix, path, NULL);
        struct stat status;
        /* A file that was replaced may have been read before that. */
        bool is_there = lstat(copy, &status) == 0 && is_unchanged(file, &status);
        bool is_read = is_there && (!twin->shows_reads || status.st_atime != MIRROR_UNREAD);
        if (is_read || !is_there ||
            g_hash_table_contains(twin->stems, stem_of(path)) > file->is_link)
            twin_note_input(twin, path);
        if (is_read && mark_unread(copy))
            g_ptr_array_add(paths, (void *)path);
    }
    strings_sort(paths);
}

GVariant *twin_pack_inputs(Twin *twin)
{
    g_autoptr(Strings) read = g_ptr_array_new();
    twin_add_read(twin, read);
    GVariantBuilder out;
    g_variant_builder_init(&out, G_VARIANT_TYPE("a" STAMP_TYPE));
    GHashTableIter each;
    const char *path = NULL;
    for (g_hash_table_iter_init(&each, twin->inputs);
         g_hash_table_iter_next(&each, (void **)&path, NULL);) {
        const Mirrored *file = g_hash_table_lookup(twin->mirrored, path);
        Stamp stamp = file && file->stamp.identity ? file->stamp : stamp_of_path(path);
        g_variant_builder_add(&out, "(^aytt)", path, (guint64)stamp.identity,
                              (guint64)stamp.content);
    }
    return g_variant_builder_end(&out);
}

/* What the build tools write for themselves, and no source includes. */
static bool is_bookkeeping(const char *path)
{
    return path_role(path) == ROLE_NONE && !g_str_has_suffix(path, ".pc") &&
           text_matches(
               path,
               "/(CMakeFiles|\\.cmake|meson-(private|logs|info|uninstalled)|autom4te\\.cache|\\."
               "deps|\\.libs)/|"
               "/(Makefile[^/]*|CMakeCache\\.txt|configure~?|config\\.status|libtool|\\.[^/]*)$|"
               "\\.(cmake|ninja|json|log|m4|d|la)$");
}

static void add_if_made(const Twin *twin, const char *copy, Description *description)
{
    const char *path = g_intern_string(copy + strlen(twin->prefix));
    const Mirrored *before = g_hash_table_lookup(twin->mirrored, path);
    struct stat status;
    if (lstat(copy, &status) != 0 || (before && is_unchanged(before, &status)) ||
        is_bookkeeping(path))
        return;
    MadeFile made = {.path = path};
    if (S_ISLNK(status.st_mode)) {
        made.original = twin_real(twin, path);
        if (made.original == path_real(path) || !path_is_file(copy))
            return;
    } else {
        size_t length = 0;
        g_autofree char *text = file_read(copy, LIMIT_SOURCE_BYTES, &length, NULL);
        g_autofree char *own = file_read(path, LIMIT_SOURCE_BYTES, NULL, NULL);
        if (!text || strlen(text) < length || g_strcmp0(without_prefix(twin, text), own) == 0)
            return;
        made.text = arena_string(description->arena, text);
    }
    g_ptr_array_add(description->made, arena_copy(description->arena, &made, sizeof made));
}

/* What the build reaches through a link to a folder, it reaches in the tree under those names. */
static void add_linked_folder(const Twin *twin, const char *copy, Description *description)
{
    const char *path = copy + strlen(twin->prefix);
    g_autoptr(Strings) names = folder_entries(copy);
    EACH (const char, name, names) {
        MadeFile made = {path_from(path, name), NULL, twin_real(twin, path_from(path, name))};
        if (path_is_file(path_from(copy, name)))
            g_ptr_array_add(description->made, arena_copy(description->arena, &made, sizeof made));
        else if (!g_file_test(path_from(copy, name), G_FILE_TEST_IS_SYMLINK) && name[0] != '.')
            add_linked_folder(twin, path_from(copy, name), description);
    }
}

void twin_add_made(const Twin *twin, Description *description)
{
    g_autoptr(Arena) arena = arena_new();
    Site moved = {twin_path(twin, twin->site->build_folder),
                  twin_path(twin, twin->site->source_folder), NULL};
    Strings *neighbours = arena_list(arena);
    EACH (const char, path, twin->neighbours)
        if (strings_have(twin->files->roots, path))
            strings_add(neighbours, twin_path(twin, path));
    const SiteFiles *files =
        site_files_with(arena, &moved, site_list(arena, &moved, NULL), neighbours);
    EACH (const char, copy, files->files)
        add_if_made(twin, copy, description);
    EACH (const char, copy, files->links) {
        const char *path = copy + strlen(twin->prefix);
        if (!g_file_test(path, G_FILE_TEST_EXISTS) && path_is_folder(copy))
            add_linked_folder(twin, copy, description);
        else
            add_if_made(twin, copy, description);
    }
}
