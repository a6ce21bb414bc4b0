#include "revision/past.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/roles.h"
#include "revision/git.h"

#include <string.h>

/* NULL where the commit lacks the file. What cannot be had is an error only for whatever reads it.
 */
static const char *text_of(Arena *arena, const ChangedFile *file)
{
    g_autoptr(GError) error = NULL;
    const char *text =
        !file->copy ? NULL
        : file->is_link
            ? arena_own(arena, g_file_read_link(file->copy, &error), g_free)
            : arena_own(arena, file_read_text(file->copy, LIMIT_SOURCE_BYTES, NULL, &error),
                        g_free);
    return file->loss || error ? arena_printf(arena, "#pragma GCC error \"%s\"\n",
                                              file->loss ? file->loss : "it cannot be read as text")
                               : text;
}

static bool is_absent(const ChangedFile *file)
{
    return !file->copy && !file->loss;
}

/* Makes `from` a file that only includes `to`; one that is no code becomes absent. */
static void forward(Sources *sources, const char *from, const char *to)
{
    g_autofree char *text = g_strdup_printf("#include \"%s\"\n", to);
    Role role = path_role(from);
    sources_replace(sources, from, role_is_header(role) || role_is_source(role) ? text : NULL);
}

/* Each folder that is gone -> the one to which files of it moved under the same names. */
static GHashTable *find_moved_folders(Arena *arena, const GPtrArray *files)
{
    GHashTable *folders = arena_table(arena, NULL, NULL);
    EACH (const ChangedFile, file, files)
        for (const char *from = file->path, *to = file->moved;
             to && g_str_equal(path_name(from), path_name(to)) &&
             !path_is_folder(path_folder(from));) {
            from = path_folder(from);
            to = path_folder(to);
            g_hash_table_insert(folders, (void *)from, (void *)to);
        }
    return folders;
}

/* Where the file would lie today, had it moved with its folder; NULL where that did not move. */
static const char *place_after_move(GHashTable *folders, const ChangedFile *file)
{
    for (const char *folder = path_folder(file->path);
         !is_absent(file) && !g_str_equal(folder, "/"); folder = path_folder(folder))
        if (g_hash_table_contains(folders, folder))
            return path_from(g_hash_table_lookup(folders, folder), path_below(file->path, folder));
    return NULL;
}

/* The parser follows the links on disk, so it cannot be shown one that led elsewhere. */
static bool restore_link(Sources *sources, const char *path, const char *target, GError **error)
{
    g_autofree char *today = g_file_read_link(path, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        forward(sources, path, path_from(path_folder(path), target));
    else if (g_strcmp0(today, target) != 0 &&
             (path_role(path) != ROLE_NONE || path_is_folder(path)))
        return fail(error,
                    "%s: at that revision it was a link to %s, which --since cannot follow\n  "
                    "check the revision out beside this one, and compare the two",
                    path, target);
    return true;
}

/* Where `keeps_names` is set, today's commands and lists are used. They name a renamed file by its
 * new path, and the revision's includes by its old one. */
static bool restore_files(Sources *sources, const GPtrArray *files, bool keeps_names,
                          GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    GHashTable *folders = find_moved_folders(arena, files);
    EACH (const ChangedFile, file, files)
        if (file->moved && !file->is_link && keeps_names)
            forward(sources, file->moved, file->path);
        else if (is_absent(file) || (file->moved && !file->is_link))
            sources_replace(sources, file->moved ? file->moved : file->path, NULL);
    EACH (const ChangedFile, file, files) {
        const char *text = path_role(file->path) == ROLE_LIBRARY ? NULL : text_of(arena, file);
        bool is_link = file->is_link && !file->loss;
        const char *place = is_link || !keeps_names ? NULL : place_after_move(folders, file);
        if (text && is_link && !restore_link(sources, file->path, text, error))
            return false;
        if (place)
            forward(sources, file->path, place);
        if (text && !is_link)
            sources_replace(sources, place ? place : file->path, text);
    }
    return true;
}

/* Where nothing was configured, a header that has not been added yet is new. */
static void drop_untracked_headers(Sources *sources, const char *top)
{
    g_autoptr(Strings) untracked = g_ptr_array_new();
    git_add_untracked(top, untracked);
    EACH (const char, path, untracked)
        if (role_is_header(path_role(path)))
            sources_replace(sources, path, NULL);
}

Workspace *past_beside(Arena *arena, const Workspace *end, const char *top, const GPtrArray *files,
                       GError **error)
{
    Workspace *past = arena_copy(arena, end, sizeof *end);
    past->arena = arena;
    past->sources = arena_own(arena, sources_new_over(end->sources), (GDestroyNotify)sources_free);
    past->is_past = past->borrows_trees = true;
    if (g_hash_table_size(end->trees) == 0)
        drop_untracked_headers(past->sources, top);
    return restore_files(past->sources, files, true, error) ? past : NULL;
}

static const Revision *revision_of(Arena *arena, const char *commit, const GPtrArray *files)
{
    Revision revision = {commit, arena_list(arena)};
    EACH (const ChangedFile, file, files) {
        if (file->moved)
            g_ptr_array_add(revision.files, arena_copy(arena, &(RevisedFile){file->moved, NULL},
                                                       sizeof(RevisedFile)));
        if (!file->loss)
            g_ptr_array_add(
                revision.files,
                arena_copy(arena, &(RevisedFile){file->path, file->copy}, sizeof(RevisedFile)));
    }
    return arena_copy(arena, &revision, sizeof revision);
}

static bool is_named(const char *path, void *name)
{
    return g_str_equal(path_name(path), name);
}

/* A compilation database has no build that could fill a template again. */
static void withhold_outputs(Sources *sources, const Tree *tree, const GPtrArray *files)
{
    g_autoptr(Strings) outputs = g_ptr_array_new();
    EACH (const ChangedFile, file, files)
        if (path_role(file->path) == ROLE_TEMPLATE)
            files_below(tree->site.build_folder, is_named, NULL,
                        (void *)template_output(file->path), outputs, NULL);
    EACH (const char, path, outputs)
        sources_replace(sources, path_real(path),
                        "#pragma GCC error \"its template has changed, and only a build can fill "
                        "that; give the configured tree\"\n");
}

static gboolean has_system(void *folder G_GNUC_UNUSED, void *tree, void *context G_GNUC_UNUSED)
{
    return ((const Tree *)tree)->system && ((const Tree *)tree)->build;
}

bool past_is_configured(const Workspace *today)
{
    return g_hash_table_find(today->trees, has_system, NULL) != NULL;
}

Workspace *past_workspace(Arena *arena, const Workspace *today, const char *top, const char *commit,
                          const GPtrArray *files, GError **error)
{
    Workspace *past = NULL;
    if (past_is_configured(today)) {
        past = workspace_new(arena, today->workers, today->cache_folder);
        past->sources =
            arena_own(arena, sources_new_over(past->sources), (GDestroyNotify)sources_free);
        past->lexicon = today->lexicon;
        past->is_past = true;
        past = restore_files(past->sources, files, false, error) ? past : NULL;
    } else {
        past = past_beside(arena, today, top, files, error);
    }
    const Revision *revision = revision_of(arena, commit, files);
    GHashTableIter each;
    void *folder = NULL;
    Tree *tree = NULL;
    for (g_hash_table_iter_init(&each, today->trees);
         past && g_hash_table_iter_next(&each, &folder, (void **)&tree);) {
        if (!tree->system) {
            withhold_outputs(past->sources, tree, files);
        } else if (tree->build) {
            Tree *own = tree_open_at(tree, revision, error);
            if (!own)
                return NULL;
            g_hash_table_insert(past->trees, folder,
                                arena_own(arena, own, (GDestroyNotify)tree_free));
        }
    }
    return past;
}

static gboolean has_own_build(void *folder G_GNUC_UNUSED, void *value, void *context G_GNUC_UNUSED)
{
    const Tree *tree = value;
    return tree->today && tree->build != tree->today->build;
}

bool past_builds_otherwise(const Workspace *past)
{
    return g_hash_table_find(past->trees, has_own_build, NULL) != NULL;
}

static gboolean rests_on(void *folder G_GNUC_UNUSED, void *tree, void *path)
{
    return ((const Tree *)tree)->build && tree_rests_on(tree, path);
}

bool past_is_build_input(const Workspace *workspace, const char *path)
{
    return g_hash_table_find(workspace->trees, rests_on, (void *)path) != NULL;
}

bool past_bears_on(const char *path, GHashTable *files)
{
    if (g_hash_table_contains(files, path))
        return true;
    /* A header of the same name may be its copy, or the same file after a move. */
    bool is_template = path_role(path) == ROLE_TEMPLATE || role_is_header(path_role(path));
    if (!is_template && (path_role(path) != ROLE_NONE || !path_is_folder(path)))
        return false;
    GHashTableIter each;
    const char *file = NULL;
    for (g_hash_table_iter_init(&each, files); g_hash_table_iter_next(&each, (void **)&file, NULL);)
        if (is_template ? g_str_equal(path_name(file), template_output(path))
                        : path_below(file, path) != NULL)
            return true;
    return false;
}
