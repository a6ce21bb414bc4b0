#include "revision/past.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/roles.h"
#include "revision/git.h"
#include "revision/template.h"

#include <sys/stat.h>

static bool is_newer(const char *path, const char *other)
{
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 &&
           (a.st_mtim.tv_sec != b.st_mtim.tv_sec ? a.st_mtim.tv_sec > b.st_mtim.tv_sec
                                                 : a.st_mtim.tv_nsec > b.st_mtim.tv_nsec);
}

/* A NULL text says that the template did not exist. */
static void replace_outputs(const Workspace *workspace, Sources *sources, const char *template,
                            const char *text, bool if_stale)
{
    GHashTableIter each;
    const Tree *tree = NULL;
    for (g_hash_table_iter_init(&each, workspace->trees);
         g_hash_table_iter_next(&each, NULL, (void **)&tree);) {
        const char *output = template_find_output(tree, template);
        if (!output || (if_stale && !is_newer(template, output)))
            continue;
        g_autofree char *filled = text ? template_fill(tree, template, text, output) : NULL;
        sources_replace(sources, output, filled);
    }
}

static Sources *sources_over(Arena *arena, const Workspace *today)
{
    return arena_own(arena, sources_new_over(today->sources), (GDestroyNotify)sources_free);
}

Workspace *past_workspace(Arena *arena, const Workspace *today, const char *top, const char *commit,
                          GError **error)
{
    g_autoptr(Arena) texts = arena_new();
    GPtrArray *files = arena_list(texts);
    if (!git_add_files(texts, top, commit, files, error))
        return NULL;
    Sources *sources = sources_over(arena, today);
    /* The outputs come first, as a header may have been tracked before it was generated. */
    EACH (const GitFile, file, files)
        if (path_role(file->path) == ROLE_TEMPLATE)
            replace_outputs(today, sources, file->moved ? file->moved : file->path, file->text,
                            false);
    /* Today's commands and lists name a renamed file by its new path. */
    EACH (const GitFile, file, files) {
        Role role = file->moved ? path_role(file->moved) : ROLE_NONE;
        g_autofree char *forward = g_strdup_printf("#include \"%s\"\n", file->path);
        if (file->moved)
            sources_replace(sources, file->moved,
                            role == ROLE_C_HEADER || role == ROLE_C_SOURCE ? forward : NULL);
    }
    EACH (const GitFile, file, files)
        if (file->text || !source_is_replaced(sources, file->path) ||
            path_role(file->path) == ROLE_TEMPLATE)
            sources_replace(sources, file->path, file->text);
    return arena_copy(arena, &(Workspace){arena, today->workers, sources, today->trees, true},
                      sizeof(Workspace));
}

bool past_refresh_templates(Workspace *today, const char *top, const char *commit, GError **error)
{
    g_autoptr(Arena) texts = arena_new();
    GPtrArray *files = arena_list(texts);
    if (!git_add_files(texts, top, commit, files, error))
        return false;
    Sources *sources = NULL;
    EACH (const GitFile, file, files) {
        const char *path = file->moved ? file->moved : file->path;
        g_autofree char *text = path_role(path) == ROLE_TEMPLATE
                                    ? file_read(path, LIMIT_SOURCE_BYTES, NULL, NULL)
                                    : NULL;
        if (text)
            replace_outputs(today, sources = sources ? sources : sources_over(today->arena, today),
                            path, text, true);
    }
    today->sources = sources ? sources : today->sources;
    return true;
}

bool past_bears_on(const char *path, GHashTable *files)
{
    if (g_hash_table_contains(files, path))
        return true;
    bool is_template = path_role(path) == ROLE_TEMPLATE;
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
