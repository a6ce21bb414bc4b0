#include "run/run.h"

#include "base/paths.h"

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
                               ? workspace_tree(run->workspace, input, NULL)
                               : NULL;
        if (tree)
            found = contract_in(tree->source_folder);
        if (found)
            return found;
    }
    return contract_in(".");
}

Run *run_new(const RunOptions *options, Outcome *outcome, GError **error)
{
    Arena *arena = outcome->arena;
    Run *run = ARENA_NEW(arena, Run);
    *run = (Run){
        .options = options,
        .outcome = outcome,
        .arena = arena,
        .workspace = workspace_new(arena, &options->workers),
    };
    const char *name = options->contract ? options->contract : find_contract(run);
    if (g_strcmp0(name, NO_CONTRACT) == 0)
        name = NULL;
    run->contract = arena_own(arena, contract_load(name, error), (GDestroyNotify)contract_free);
    if (!run->contract)
        return NULL;
    run->selection = selection_new(arena, run->contract, options->targets, options->configurations,
                                   options->flags, error);
    if (!run->selection)
        return NULL;
    outcome->project = run->contract->name;
    if (name)
        strings_add(outcome->log, intern_take(g_strconcat("contract: ", name, NULL)));
    return run;
}
