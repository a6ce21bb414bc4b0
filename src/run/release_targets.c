#include "run/release_targets.h"

#include "base/files.h"
#include "base/paths.h"
#include "binary/dynamic.h"

#include <string.h>

static bool is_shared_library(const char *path, void *context G_GNUC_UNUSED)
{
    return path_role(path) == ROLE_LIBRARY && strstr(path_name(path), ".so");
}

void release_find_built_for(const Release *release)
{
    const Run *run = release->run;
    const Code *code = &release->inputs.code;
    if (!release->options.purpose.interface || run->options->since || code->tree ||
        !code_is_given(code))
        return;
    g_autoptr(Strings) paths = g_ptr_array_copy(release->inputs.binaries, NULL, NULL);
    EACH (const char, folder, code->folders)
        files_below(folder, is_shared_library, NULL, NULL, paths, NULL);
    EACH (const char, path, paths) {
        g_autoptr(Arena) arena = arena_new();
        const Dynamic *dynamic = dynamic_read(arena, path, NULL);
        if (dynamic)
            g_ptr_array_add(release->built_for,
                            arena_copy(run->arena,
                                       &(Model){.target = dynamic->target, .origin = path},
                                       sizeof(Model)));
    }
}

/* Baselines and binaries cannot be read for another target. */
static bool is_fixed(const Release *release)
{
    return release && !code_is_given(&release->inputs.code) && release->models->len > 0;
}

/* The models whose targets an interface is read for; NULL for the run's own targets. */
static const GPtrArray *models_to_follow(const Release *release, const Release *other)
{
    const Run *run = release->run;
    /* A binary has one target, whatever the contract lists. */
    bool overrules_contract =
        is_fixed(other) && other->inputs.binaries->len > 0 && run->options->targets->len == 0;
    if (run->selection->targets_stated && !overrules_contract)
        return NULL;
    return is_fixed(other)                      ? other->models
           : release->built_for->len > 0        ? release->built_for
           : other && other->built_for->len > 0 ? other->built_for
                                                : NULL;
}

const Selection *release_selection(const Release *release, const Release *other, GError **error)
{
    const Run *run = release->run;
    const Purpose *purpose = &release->options.purpose;
    Selection *selection = arena_copy(run->arena, run->selection, sizeof *selection);
    selection->targets = arena_list(run->arena);
    selection->configurations = arena_list(run->arena);
    bool other_is_built =
        is_fixed(other) && (((const Model *)other->models->pdata[0])->evidence & EVIDENCE_SYMBOLS);
    bool needs_only_one = purpose->type_name || (purpose->interface && other_is_built);
    EACH (Configuration, configuration, run->selection->configurations)
        if (configuration_index == 0 || !needs_only_one || selection->configurations_stated)
            g_ptr_array_add(selection->configurations, configuration);
    selection->configurations_stated |= needs_only_one;

    const GPtrArray *followed = purpose->interface ? models_to_follow(release, other) : NULL;
    if (followed)
        return selection_add_targets_of(selection, followed, error) ? selection : NULL;
    g_ptr_array_extend(selection->targets, run->selection->targets, NULL, NULL);
    if (purpose->interface || purpose->type_name)
        return selection;
    /* The gate keeps its own targets, and adds those that it is held against. */
    return (!is_fixed(other) || selection->targets_stated ||
            selection_add_targets_of(selection, other->models, error)) &&
                   selection_add_targets_of(selection, release->binaries, error)
               ? selection
               : NULL;
}
