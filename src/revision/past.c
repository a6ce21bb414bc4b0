#include "revision/past.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/roles.h"
#include "revision/git.h"
#include "revision/template.h"

/* A header that a tree made, and the tracked file that it was made from. */
typedef struct {
    const Tree *tree;
    const char *output;
    const GitFile *file;
    const char *today; /* that file's text on disk, or NULL */
} Made;

static const char *path_today(const GitFile *file)
{
    return file->moved ? file->moved : file->path;
}

static const char *read_in(Arena *arena, const char *path)
{
    return arena_own(arena, file_read(path, LIMIT_SOURCE_BYTES, NULL, NULL), g_free);
}

/* A template is known by its name. A file that the build copies or fills under another name is
 * known by its lines. */
static void add_made(Arena *arena, const Tree *tree, const GPtrArray *files, GArray *out)
{
    Strings *outputs = arena_list(arena);
    GPtrArray *texts = arena_list(arena);
    template_list_made(tree, outputs);
    EACH (const char, output, outputs)
        g_ptr_array_add(texts, (void *)read_in(arena, output));
    EACH (const GitFile, file, files) {
        Role role = path_role(file->path);
        if (file->is_link ||
            (role != ROLE_TEMPLATE &&
             (outputs->len == 0 || !file->text || (role != ROLE_NONE && !role_is_header(role)))))
            continue;
        Made made = {tree,
                     role == ROLE_TEMPLATE ? template_find_output(tree, path_today(file)) : NULL,
                     file, read_in(arena, path_today(file))};
        if (made.output) {
            g_array_append_val(out, made);
            continue;
        }
        EACH (const char, output, outputs) {
            const char *text = texts->pdata[output_index];
            made.output = path_real(output);
            if (text && (template_may_have_made(made.today, text) ||
                         template_may_have_made(file->text, text)))
                g_array_append_val(out, made);
        }
    }
}

static GArray *find_made(Arena *arena, const Workspace *workspace, const GPtrArray *files)
{
    GArray *made = g_array_new(FALSE, FALSE, sizeof(Made));
    GHashTableIter each;
    const Tree *tree = NULL;
    for (g_hash_table_iter_init(&each, workspace->trees);
         g_hash_table_iter_next(&each, NULL, (void **)&tree);)
        add_made(arena, tree, files, made);
    return made;
}

static Sources *sources_over(Arena *arena, const Workspace *today)
{
    return arena_own(arena, sources_new_over(today->sources), (GDestroyNotify)sources_free);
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
    EACH (const GitFile, file, files)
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
static const char *place_after_move(GHashTable *folders, const GitFile *file)
{
    for (const char *folder = path_folder(file->path); file->text && !g_str_equal(folder, "/");
         folder = path_folder(folder))
        if (g_hash_table_contains(folders, folder))
            return path_from(g_hash_table_lookup(folders, folder), path_below(file->path, folder));
    return NULL;
}

/* The parser follows the links on disk, so it cannot be shown one that led elsewhere. */
static bool restore_link(Sources *sources, const GitFile *file, GError **error)
{
    g_autofree char *today = g_file_read_link(file->path, NULL);
    if (!g_file_test(file->path, G_FILE_TEST_EXISTS))
        forward(sources, file->path, path_from(path_folder(file->path), file->text));
    else if (g_strcmp0(today, file->text) != 0 &&
             (path_role(file->path) != ROLE_NONE || path_is_folder(file->path)))
        return fail(error,
                    "%s: at that revision it was a link to %s, which --since cannot follow\n  "
                    "check the revision out beside this one, and compare the two",
                    file->path, file->text);
    return true;
}

/* Today's commands and lists name a renamed file by its new path, and the revision's includes by
 * its old one. */
static bool restore_files(Arena *arena, Sources *sources, const GPtrArray *files, GError **error)
{
    GHashTable *folders = find_moved_folders(arena, files);
    EACH (const GitFile, file, files)
        if (!file->text &&
            (!source_is_replaced(sources, file->path) || path_role(file->path) == ROLE_TEMPLATE))
            sources_replace(sources, file->path, NULL);
        else if (file->moved && !file->is_link)
            forward(sources, file->moved, file->path);
    EACH (const GitFile, file, files) {
        const char *place = file->is_link ? NULL : place_after_move(folders, file);
        if (file->is_link && !restore_link(sources, file, error))
            return false;
        if (place)
            forward(sources, file->path, place);
        if (file->text && !file->is_link)
            sources_replace(sources, place ? place : file->path, file->text);
    }
    return true;
}

Workspace *past_workspace(Arena *arena, const Workspace *today, const char *top, const char *commit,
                          GError **error)
{
    g_autoptr(Arena) texts = arena_new();
    GPtrArray *files = arena_list(texts);
    if (!git_add_files(texts, top, commit, files, error))
        return NULL;
    Sources *sources = sources_over(arena, today);
    /* Where nothing was configured, a header that has not been added yet is new. */
    Strings *untracked = arena_list(texts);
    if (g_hash_table_size(today->trees) == 0)
        git_add_untracked(top, untracked);
    EACH (const char, path, untracked)
        if (role_is_header(path_role(path)))
            sources_replace(sources, path, NULL);
    /* The outputs come first, as a header may have been tracked before it was generated. */
    g_autoptr(GArray) all = find_made(texts, today, files);
    for (guint i = 0; i < all->len; i++) {
        const Made *made = &g_array_index(all, Made, i);
        g_autofree char *filled = made->file->text ? template_fill(made->tree, made->file->text,
                                                                   made->today, made->output)
                                                   : NULL;
        sources_replace(sources, made->output, filled);
    }
    return restore_files(texts, sources, files, error)
               ? arena_copy(arena,
                            &(Workspace){arena, today->workers, today->cache_folder, sources,
                                         today->lexicon, today->trees, true},
                            sizeof(Workspace))
               : NULL;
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
