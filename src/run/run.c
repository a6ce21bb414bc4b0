#include "run/run.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/words.h"
#include "check/waivers.h"
#include "run/inputs.h"
#include "run/places.h"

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
        const Tree *tree =
            !found && folder_is_build_tree(input) ? run_tree(run, input, NULL) : NULL;
        if (tree)
            found = contract_in(tree->source_folder);
        if (found)
            return found;
    }
    return contract_in(".");
}

static bool choose_targets(Run *run, GError **error)
{
    const Contract *contract = run->contract;
    EACH (const char, list, run->options->targets) {
        g_auto(GStrv) names = g_strsplit(list, ",", -1);
        if (!*names)
            return fail(error, "--target needs a name");
        for (char **name = names; *name; name++) {
            const Target *target = targets_find(&contract->known_targets, g_strstrip(*name), error);
            if (!target)
                return false;
            if (!g_ptr_array_find(run->targets, target, NULL))
                g_ptr_array_add(run->targets, (void *)target);
        }
    }
    if (run->targets->len == 0)
        g_ptr_array_extend(run->targets, contract->targets, NULL, NULL);
    run->targets_stated = run->targets->len > 0;
    return run->targets_stated ||
           targets_add_defaults(&contract->known_targets, run->targets, error);
}

static bool choose_configurations(Run *run, GError **error)
{
    const Strings *asked = run->options->configurations;
    g_autoptr(Strings) known = g_ptr_array_new();
    EACH (Configuration, configuration, run->contract->configurations) {
        strings_add(known, configuration->name);
        if (asked->len == 0 || strings_have(asked, configuration->name))
            g_ptr_array_add(run->configurations, configuration);
    }
    g_autofree char *list = strings_in_words(known);
    EACH (const char, name, asked)
        if (!strings_have(known, name))
            return fail(error, "unknown configuration '%s'%s\n  the contract has %s", name,
                        did_you_mean(name, known), list);
    return true;
}

Run *run_new(const RunOptions *options, Outcome *outcome, GError **error)
{
    Arena *arena = outcome->arena;
    Run *run = ARENA_NEW(arena, Run);
    *run = (Run){
        .options = options,
        .outcome = outcome,
        .arena = arena,
        .targets = arena_list(arena),
        .configurations = arena_list(arena),
        .sources = arena_own(arena, sources_new(), (GDestroyNotify)sources_free),
        .trees = arena_table(arena, NULL, NULL),
    };
    const char *name = options->contract ? options->contract : find_contract(run);
    if (g_strcmp0(name, NO_CONTRACT) == 0)
        name = NULL;
    run->contract = arena_own(arena, contract_load(name, error), (GDestroyNotify)contract_free);
    if (!run->contract || !choose_targets(run, error) || !choose_configurations(run, error))
        return NULL;
    outcome->project = run->contract->name;
    if (name)
        strings_add(outcome->log, intern_take(g_strconcat("contract: ", name, NULL)));
    return run;
}

bool run_add_targets_of(Run *run, const GPtrArray *models, GError **error)
{
    EACH (const Model, model, models) {
        const Target *target = targets_find(&run->contract->known_targets, model->target, error);
        if (!target) {
            g_prefix_error(error, "%s: ", model->origin);
            return false;
        }
        if (!g_ptr_array_find(run->targets, target, NULL))
            g_ptr_array_add(run->targets, (void *)target);
    }
    return true;
}

void run_report_error(Run *run, const char *subject, GError **error)
{
    findings_add(run->outcome->findings, RULE_INPUT_ERROR, NULL, subject, (Place){0}, "%s",
                 (*error)->message);
    g_clear_error(error);
}

void run_finish(Run *run)
{
    places_settle(run);
    if (run->outcome->kind == OUTCOME_SHOW || run->outcome->kind == OUTCOME_BASELINE ||
        run->contract->waivers->len == 0)
        return;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *today = g_date_time_format(now, "%F");
    apply_waivers(run->outcome, run->contract->waivers, today);
}
