#include "run/run.h"

#include "base/paths.h"
#include "buildtree/database.h"
#include "contract/trust.h"

#include <string.h>

static const char *contract_in(const char *folder)
{
    return folder_has(folder, CONTRACT_FILE)
               ? intern_take(strcmp(folder, ".") == 0
                                 ? g_strdup(CONTRACT_FILE)
                                 : g_build_filename(folder, CONTRACT_FILE, NULL))
               : NULL;
}

/* In an input folder, in its source tree, or in the current folder. */
static const char *find_contract(Run *run)
{
    /* Of two releases, the later one's counts. */
    for (guint i = run->options->inputs->len; i-- > 0;) {
        const char *input = run->options->inputs->pdata[i];
        const char *found = contract_in(input);
        const Tree *tree = !found && folder_is_build_tree(input)
                               ? workspace_locate_tree(run->workspace, input, NULL)
                               : NULL;
        if (tree)
            found = contract_in(tree->site.source_folder);
        if (found)
            return found;
    }
    return contract_in(".");
}

/* Where the readers look for a contract's relative paths first. */
static Strings *input_folders(Run *run)
{
    Strings *folders = arena_list(run->arena);
    EACH (const char, input, run->options->inputs) {
        const char *folder =
            strcmp(path_name(input), DATABASE_FILE) == 0 ? path_folder(input) : input;
        const Tree *tree = folder_is_build_tree(folder)
                               ? workspace_locate_tree(run->workspace, folder, NULL)
                               : NULL;
        if (tree)
            strings_add(folders, tree->site.source_folder);
        if (path_is_folder(folder))
            strings_add(folders, folder);
    }
    return folders;
}

static Contract *load_contract(Run *run, GError **error)
{
    g_autoptr(Strings) names = g_ptr_array_new();
    const char *found = run->options->contracts->len == 0 ? find_contract(run) : NULL;
    if (found)
        strings_add(names, found);
    EACH (const char, name, run->options->contracts)
        if (strcmp(name, NO_CONTRACT) != 0)
            strings_add(names, name);
    EACH (const char, name, names)
        strings_add(run->outcome->log, intern_take(g_strconcat("contract: ", name, NULL)));
    g_autoptr(Contract) contract = contract_load(names, input_folders(run), error);
    /* The user chose to work in the current folder, and to read a tree that was given. */
    bool may_name_trees = found && (path_real(path_folder(found)) == path_real(".") ||
                                    g_hash_table_size(run->workspace->trees) > 0);
    return contract && (!found || contract_is_harmless(contract, may_name_trees, error))
               ? g_steal_pointer(&contract)
               : NULL;
}

Run *run_new(const RunOptions *options, Outcome *outcome, GError **error)
{
    Arena *arena = outcome->arena;
    Run *run = ARENA_NEW(arena, Run);
    *run = (Run){
        .options = options,
        .outcome = outcome,
        .arena = arena,
        .workspace = workspace_new(arena, &options->workers, options->cache_folder),
    };
    run->contract = arena_own(arena, load_contract(run, error), (GDestroyNotify)contract_free);
    if (!run->contract)
        return NULL;
    run->selection = selection_new(arena, run->contract, options->targets, options->configurations,
                                   options->flags, error);
    if (!run->selection)
        return NULL;
    outcome->project = run->contract->name;
    return run;
}
