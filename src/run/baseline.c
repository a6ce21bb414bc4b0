#include "run/baseline.h"

#include "base/error.h"
#include "base/paths.h"
#include "baseline/store.h"
#include "pads/rules.h"
#include "run/finish.h"
#include "run/libraries.h"
#include "run/release_reader.h"

#include <string.h>

static const char *default_folder(const Run *run, const Release *release, const char *name)
{
    const char *input = release->inputs.code.tree ? release->inputs.code.tree->site.source_folder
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

/* An export with no type is stored as that, and a comparison is where it stays unchecked. */
static void enter_stored_exports(Ledger *ledger, const Model *library)
{
    EACH (const Symbol, symbol, library->symbols) {
        Entry *entry = ledger_enter(ledger, ENTRY_EXPORT, symbol->name, library);
        if ((symbol->in_assembly || symbol->type) && !symbol->type_gap)
            entry_judge_export(entry, symbol);
        else
            entry_skip(entry, "it is stored as untyped");
    }
}

static void refuse_unknown(Run *run, const Model *model)
{
    Findings *findings = run->outcome->findings;
    EACH (const Model, library, model->libraries)
        if (!(model->evidence & EVIDENCE_HEADERS))
            refuse_unknown(run, library);
    if (model->no_debug_info && !run->options->symbols_only)
        report_no_debug_info(run, model, "\n  or store its symbols alone with --symbols-only");
    else if (model->evidence & EVIDENCE_DWARF)
        enter_stored_exports(run->outcome->ledger, model);
    check_pads_are_measured(model, findings);
}

bool baseline_run(Run *run, const BaselineOptions *options, GError **error)
{
    ReleaseOptions reading = release_options(run, run->options->inputs);
    const Release *release = release_read(run, &reading, error);
    if (!release)
        return false;
    g_ptr_array_extend(run->outcome->models, release->models, NULL, NULL);
    refuse_empty_release(run, release, "the input");
    EACH (const Model, model, release->models)
        refuse_unknown(run, model);
    run_finish(run);
    if (outcome_verdict(run->outcome) != VERDICT_PASS)
        return true;
    EACH (const Model, model, release->models)
        if (model->partial || (model->no_debug_info && !reading.symbols_only))
            return fail(error,
                        "a baseline must be whole, and a waiver accepts part of the input unread\n"
                        "  leave that part out with 'exclude' in the contract, or give "
                        "--symbols-only for a binary");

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
                          run->outcome->files_removed};
    return baselines_store(&request, &result, error);
}
