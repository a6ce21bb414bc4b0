#include "baseline/store.h"

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/paths.h"
#include "baseline/format.h"
#include "baseline/reader.h"
#include "baseline/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* No system call replaces several files at once. So while they change, each has a marker beside it:
 * a baseline with no contents, which makes the folder unreadable. It is not hidden, so that it
 * travels with the folder, and there is one for each file, so that a writer of other targets leaves
 * a killed writer's in place. */
#define MARKER_PREFIX "unfinished."

typedef enum {
    FILE_WRITE,
    FILE_KEEP,
    FILE_REMOVE,
} Action;

typedef struct {
    Action action;
    const char *path;
    const char *target, *configuration;
    const Model *model; /* NULL for a file to remove */
    GString *text;      /* likewise */
} File;

typedef struct {
    const StoreRequest *request;
    Arena *arena;
    const char *folder;
    int descriptor;   /* of the folder, which it locks */
    GPtrArray *files; /* File */
} Store;

static void free_text(void *text)
{
    g_string_free(text, TRUE);
}

static const char *in_folder(const Store *store, const char *name)
{
    return intern_take(g_build_filename(store->folder, name, NULL));
}

static const char *marker_of(const Store *store, const File *file)
{
    return in_folder(store, arena_printf(store->arena, MARKER_PREFIX "%s", path_name(file->path)));
}

/* Readers pass over hidden files. The name is fixed, so the next writer clears a killed one's. */
static const char *draft_of(const char *path)
{
    const char *real = path_real(path);
    return intern_take(g_strdup_printf("%s/.%s.new", path_folder(real), path_name(real)));
}

static void render(void *item, void *context G_GNUC_UNUSED)
{
    File *file = item;
    baseline_write(file->model, file->text);
}

static void add_models(Store *store)
{
    const StoreRequest *request = store->request;
    EACH (const Model, model, request->models) {
        g_autofree char *name = baseline_file_name(model);
        File file = {.path = request->one_file ? request->destination : in_folder(store, name),
                     .target = model->target,
                     .configuration = model->configuration,
                     .model = model,
                     .text = arena_own(store->arena, g_string_new(""), free_text)};
        g_ptr_array_add(store->files, arena_copy(store->arena, &file, sizeof file));
    }
    parallel_map(request->workers, NULL, store->files, render, NULL);
}

/* What the file says that it describes, if it is a baseline or a marker, and `name` is the one that
 * this program gives to such a baseline. */
static bool identify(const char *path, const char *name, File *file)
{
    size_t length = 0;
    g_autofree char *text = file_read_text(path, LIMIT_JSON_BYTES, &length, NULL);
    g_autoptr(json_t) root = text ? json_parse(path, text, length, NULL) : NULL;
    file->target = g_intern_string(json_text(root, "target"));
    file->configuration = g_intern_string(json_text(root, "configuration"));
    if (!file->target || !file->configuration || !json_object_get(root, "evidence"))
        return false;
    g_autofree char *usual =
        baseline_file_name(&(Model){.target = file->target, .configuration = file->configuration});
    return strcmp(usual, name) == 0;
}

static bool has_path(const Store *store, const char *path)
{
    EACH (const File, file, store->files)
        if (file->path == path)
            return true;
    return false;
}

static bool is_replaced(const StoreRequest *request, const File *stored)
{
    EACH (const Model, model, request->models)
        if (strcmp(model->target, stored->target) == 0)
            return request->configurations->len == 0 ||
                   strings_have(request->configurations, stored->configuration);
    return false;
}

/* The stored files of the request's targets that no model takes the place of. */
static void add_stale(Store *store)
{
    g_autoptr(Strings) entries = folder_entries(store->folder);
    EACH (const char, entry, entries) {
        const char *name =
            entry + (g_str_has_prefix(entry, MARKER_PREFIX) ? strlen(MARKER_PREFIX) : 0);
        File file = {.action = FILE_REMOVE, .path = in_folder(store, name)};
        if (g_str_has_suffix(name, ".json") && !has_path(store, file.path) &&
            identify(in_folder(store, entry), name, &file) && is_replaced(store->request, &file))
            g_ptr_array_add(store->files, arena_copy(store->arena, &file, sizeof file));
    }
}

/* A checkout may have changed the line ends, or a formatter the spacing. */
static bool holds_the_same(const File *file)
{
    size_t length = 0;
    g_autofree char *stored = file_read(file->path, LIMIT_JSON_BYTES, &length, NULL);
    if (stored && strcmp(stored, file->text->str) == 0)
        return true;
    g_autoptr(Model) model = stored ? baseline_parse(file->path, stored, length, NULL) : NULL;
    g_autoptr(GString) text = g_string_new("");
    if (model)
        baseline_write(model, text);
    return g_string_equal(text, file->text);
}

static bool decide(File *file, bool force, GError **error)
{
    if (file->action == FILE_REMOVE)
        return force ||
               fail(error,
                    "%s: the stored baseline has the configuration %s, which this one lacks, and "
                    "nothing was written\n  remove it with --force, or keep it by naming this "
                    "run's with --configuration",
                    file->path, file->configuration);
    if (access(file->path, F_OK) != 0)
        return true;
    if (!path_is_file(file->path))
        return fail(error, "%s: cannot write: not a regular file\n  move it away", file->path);
    if (holds_the_same(file))
        file->action = FILE_KEEP;
    return file->action == FILE_KEEP || force ||
           fail(error,
                "%s: a different baseline is stored there, and nothing was written\n"
                "  see the changes with 'abicheck diff', then replace it with --force",
                file->path);
}

static bool write_draft(const char *path, const char *text, GError **error)
{
    (void)unlink(draft_of(path));
    if (g_file_set_contents_full(draft_of(path), text, -1, G_FILE_SET_CONTENTS_DURABLE, 0666,
                                 error))
        return true;
    g_prefix_error(error, "%s: cannot write: ", path);
    return false;
}

static bool publish(const char *path, GError **error)
{
    return rename(draft_of(path), path_real(path)) == 0 ||
           fail(error, "%s: cannot write: %s", path, g_strerror(errno));
}

static bool discard(const char *path, GError **error)
{
    return access(path, F_OK) != 0 || unlink(path) == 0 ||
           fail(error, "%s: cannot remove: %s", path, g_strerror(errno));
}

static bool write_marker_draft(const Store *store, const File *file, GError **error)
{
    g_autoptr(json_t) marker =
        json_pack("{si ss ss ss s[]}", "format", BASELINE_FORMAT, "unfinished",
                  "abicheck baseline was stopped while it wrote this folder; run it again",
                  "target", file->target, "configuration", file->configuration, "evidence");
    g_autofree char *text = json_dumps(marker, JSON_INDENT(2));
    return write_draft(marker_of(store, file), text, error);
}

/* All that needs room on the disk happens here, before anything that a reader sees. */
static bool write_drafts(const Store *store, const GPtrArray *marked, GError **error)
{
    EACH (const File, file, store->files)
        if (file->action == FILE_WRITE && !write_draft(file->path, file->text->str, error))
            return false;
    EACH (const File, file, marked)
        if (!write_marker_draft(store, file, error))
            return false;
    return true;
}

/* The syncs keep the three steps in order through a power failure. */
static bool commit(const Store *store, const GPtrArray *marked, GError **error)
{
    EACH (const File, file, marked)
        if (!publish(marker_of(store, file), error))
            return false;
    (void)fsync(store->descriptor);
    EACH (const File, file, store->files)
        if ((file->action == FILE_WRITE && !publish(file->path, error)) ||
            (file->action == FILE_REMOVE && !discard(file->path, error)))
            return false;
    (void)fsync(store->descriptor);
    EACH (const File, file, store->files)
        if (!discard(marker_of(store, file), error))
            return false;
    return true;
}

static bool change_files(const Store *store, GError **error)
{
    g_autoptr(GPtrArray) marked = g_ptr_array_new();
    EACH (File, file, store->files)
        if (file->action != FILE_KEEP)
            g_ptr_array_add(marked, file);
    /* One change is atomic by itself. */
    if (marked->len == 1)
        g_ptr_array_set_size(marked, 0);

    /* Signals wait until the set is whole and the drafts are gone. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool changed = write_drafts(store, marked, error) && commit(store, marked, error);
    EACH (const File, file, store->files) {
        (void)discard(draft_of(file->path), NULL);
        (void)discard(draft_of(marker_of(store, file)), NULL);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return changed;
}

/* The lock is on the folder itself, so it needs no file and ends with the process. */
static bool store_locked(Store *store, GError **error)
{
    if (TEMP_FAILURE_RETRY(flock(store->descriptor, LOCK_EX)) != 0)
        return fail(error, "%s: cannot lock the folder: %s\n  store the baseline on a local disk",
                    store->folder, g_strerror(errno));
    if (!store->request->one_file)
        add_stale(store);
    EACH (File, file, store->files)
        if (!decide(file, store->request->force, error))
            return false;
    return change_files(store, error);
}

bool baselines_store(const StoreRequest *request, const StoreResult *result, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    const char *folder =
        request->one_file ? path_folder(request->destination) : request->destination;
    Store store = {request, arena, folder, -1, arena_list(arena)};
    add_models(&store);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(error, "%s: cannot make the folder: %s", folder, g_strerror(errno));
    store.descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (store.descriptor < 0)
        return fail(error, "%s: cannot open the folder: %s", folder, g_strerror(errno));
    bool stored = store_locked(&store, error);
    (void)close(store.descriptor);
    if (!stored)
        return false;
    Strings *lists[] = {[FILE_WRITE] = result->written,
                        [FILE_KEEP] = result->kept,
                        [FILE_REMOVE] = result->removed};
    EACH (const File, file, store.files)
        strings_add(lists[file->action], file->path);
    return true;
}
