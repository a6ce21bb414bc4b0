#include "buildtree/workspace.h"

#include "base/error.h"
#include "base/paths.h"

Workspace *workspace_new(Arena *arena, const Workers *workers, const char *cache_folder)
{
    Workspace *workspace = ARENA_NEW(arena, Workspace);
    *workspace = (Workspace){arena,
                             workers,
                             cache_folder,
                             arena_own(arena, sources_new(), (GDestroyNotify)sources_free),
                             arena_own(arena, lexicon_new(), (GDestroyNotify)lexicon_free),
                             .trees = arena_table(arena, NULL, NULL)};
    return workspace;
}

Tree *workspace_locate_tree(Workspace *workspace, const char *folder, GError **error)
{
    const char *real = path_real(folder);
    Tree *tree = g_hash_table_lookup(workspace->trees, real);
    if (tree)
        return tree;
    if (!folder_is_build_tree(folder) && !folder_is_make_tree(folder))
        return folder_refuse_unconfigured(folder, error)
                   ? fail_null(error, "%s: not a configured build tree", folder)
                   : NULL;
    tree = arena_own(workspace->arena, tree_open(folder, error), (GDestroyNotify)tree_free);
    if (tree)
        g_hash_table_insert(workspace->trees, (void *)real, tree);
    return tree;
}

Tree *workspace_tree(Workspace *workspace, const char *folder, GError **error)
{
    Tree *tree = workspace_locate_tree(workspace, folder, error);
    return tree && tree_describe(tree, workspace->workers, workspace->cache_folder, error) ? tree
                                                                                           : NULL;
}

bool code_is_given(const Code *code)
{
    return code->tree || code->folders->len > 0 || code->files->len > 0;
}
