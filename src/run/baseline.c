#include "run/baseline.h"

#include "base/error.h"
#include "base/paths.h"
#include "baseline/store.h"
#include "run/diff.h"

#include <string.h>

static const char *default_folder(const Run *run, const Release *release, const char *name)
{
    const char *input = release->inputs.code.tree ? release->inputs.code.tree->source_folder
                                                  : path_real(run->options->inputs->pdata[0]);
    g_autofree char *stem =
        g_strndup(path_name(input), path_is_folder(input) ? strlen(path_name(input))
                                                          : strcspn(path_name(input), "."));
    g_autofree char *project =
        g_strdelimit(g_strdup(run->contract->name ? run->contract->name : stem), "/", '_');
    g_autofree char *folder =
        g_strdelimit(g_strdup(name && !g_str_has_prefix(name, "..") ? name : "current"), "/", '_');
    return intern_take(g_build_filename("baselines", project, folder, NULL));
}

static void refuse_unknown(Run *run, const Model *model)
{
    Findings *findings = run->outcome->findings;
    if (model->no_debug_info && !run->options->symbols_only)
        findings_add(findings, RULE_NO_DEBUG_INFO, model, path_name(model->origin), (Place){0},
                     "%s\n  or store its symbols alone with --symbols-only", model->no_debug_info)
            ->names_target = true;
    EACH (const Pad, pad, model->pads)
        if (pad->unknown && !model->partial)
            findings_add(findings, RULE_LAYOUT_UNKNOWN, model, pad->wrapper, pad->place,
                         "the pad of %s cannot be measured (%s)", pad->wrapper, pad->unknown);
}

bool baseline_run(Run *run, const BaselineOptions *options, GError **error)
{
    const Release *release = release_read(run, run->options->inputs, error);
    if (!release)
        return false;
    g_ptr_array_extend(run->outcome->models, release->models, NULL, NULL);
    refuse_empty_release(run, release, "the input");
    EACH (const Model, model, release->models)
        refuse_unknown(run, model);
    if (outcome_verdict(run->outcome) != VERDICT_PASS)
        return true;

    const char *destination = options->destination ? options->destination
                                                   : default_folder(run, release, options->release);
    bool one_file = g_str_has_suffix(destination, ".json") && !path_is_folder(destination);
    if (one_file && release->models->len > 1)
        return fail(error,
                    "%s: one file holds one target and configuration, and there are %u\n  give a "
                    "folder, or choose one with -t",
                    destination, release->models->len);
    EACH (Model, model, release->models)
        if (options->release)
            model->release = options->release;
    StoreRequest request = {
        release->models,       destination, one_file, options->force, run->options->configurations,
        &run->options->workers};
    StoreResult result = {run->outcome->files_written, run->outcome->files_kept,
                          arena_list(run->arena)};
    if (!baselines_store(&request, &result, error))
        return false;
    EACH (const char, path, result.removed)
        strings_add(run->outcome->log, intern_take(g_strconcat("removed ", path, NULL)));
    return true;
}
