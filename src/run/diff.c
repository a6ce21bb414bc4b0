#include "run/diff.h"

#include "base/error.h"
#include "diff/diff.h"

#include "diff/release_advice.h"
#include "pads/rules.h"
#include "run/stored.h"

/* Headers are read for what the other side has, unless the user has said what to read. A binary
 * has one target whatever is said. */
static bool follow_targets(Run *run, const Release *fixed, GError **error)
{
    if (fixed->models->len == 0)
        return true;
    if (!run->selection->targets_stated ||
        (fixed->inputs.binaries->len > 0 && run->options->targets->len == 0)) {
        g_ptr_array_set_size(run->selection->targets, 0);
        if (!selection_add_targets_of(run->selection, fixed->models, error))
            return false;
    }
    g_autoptr(GPtrArray) shared = g_ptr_array_new();
    EACH (Configuration, configuration, run->selection->configurations)
        EACH (const Model, model, fixed->models)
            if (model->configuration == configuration->name &&
                !g_ptr_array_find(shared, configuration, NULL))
                g_ptr_array_add(shared, configuration);
    if (shared->len == 0)
        g_ptr_array_add(shared, run->selection->configurations->pdata[0]);
    g_ptr_array_set_size(run->selection->configurations, 0);
    g_ptr_array_extend(run->selection->configurations, shared, NULL, NULL);
    return true;
}

static bool has_configuration(const Release *release, const char *name)
{
    EACH (const Model, model, release->models)
        if (model->configuration == name)
            return true;
    return false;
}

/* Sides with no configuration in common are each taken as they are. */
static bool share_configurations(const Release *old, const Release *new)
{
    EACH (const Model, model, old->models)
        if (has_configuration(new, model->configuration))
            return true;
    return false;
}

static void report_unpaired(Run *run, const Release *side, const Release *other,
                            const char *other_name)
{
    bool by_name = share_configurations(side, other);
    EACH (const Model, model, side->models) {
        /* A folder of baselines serves each of a project's binaries in turn. */
        bool spare = other->inputs.binaries->len > 0 && side->inputs.baselines->len > 0 &&
                     run->outcome->comparisons->len > 0;
        if (spare || (by_name && !has_configuration(other, model->configuration)) ||
            model_for(other->models, by_name ? model->configuration : NULL, model->target))
            continue;
        g_autoptr(Strings) targets = g_ptr_array_new();
        EACH (const Model, theirs, other->models)
            strings_add_once(targets, theirs->target);
        g_autofree char *list = strings_in_words(targets);
        findings_add(run->outcome->findings, RULE_NOT_COMPARED, model, model->target, (Place){0},
                     "%s has nothing for the target %s: it is for %s\n  choose targets that both "
                     "sides have with -t",
                     other_name, model->target, list)
            ->names_target = true;
    }
}

void refuse_empty_release(Run *run, const Release *release, const char *name)
{
    EACH (const Model, model, release->models)
        if (model->partial ||
            model->symbols->len + model->declared->len + model->constants->len + model->pads->len >
                0)
            return;
    if (run->outcome->kind == OUTCOME_REPORT && release->inputs.baselines->len == 0 &&
        contract_is_only_drift(run->contract))
        return;
    findings_add(run->outcome->findings, RULE_NOTHING_TO_CHECK, NULL, "input", (Place){0},
                 "nothing to check: %s has no function, object, type, constant or pad", name);
}

typedef struct {
    Comparison comparison;
    const Strings *unread;
    const GPtrArray *pad_faults;
    Ledger *ledger;
    Findings *findings;
} Job;

static void run_job(void *item, void *symbols_only)
{
    Job *job = item;
    diff_models(&job->comparison, job->unread, job->pad_faults, *(const bool *)symbols_only,
                job->ledger, job->findings);
}

static void compare_pairs(Run *run, const Release *old, const Release *new)
{
    bool by_name = share_configurations(old, new);
    Findings *faults = findings_new();
    check_pads(new->models, &(PadPolicy){arena_list(run->arena), 0}, faults);
    GPtrArray *jobs = arena_list(run->arena);
    EACH (const Model, model, new->models) {
        Job job = {{model_for(old->models, by_name ? model->configuration : NULL, model->target),
                    model, CHANGE_NONE, false, 0},
                   new->unread,
                   faults->items,
                   NULL,
                   NULL};
        if (!job.comparison.old)
            continue;
        job.ledger = ledger_new();
        job.findings = findings_new();
        g_ptr_array_add(jobs, arena_copy(run->arena, &job, sizeof job));
    }
    parallel_map(&run->options->workers, "comparing", jobs, run_job,
                 (void *)&run->options->symbols_only);
    EACH (Job, job, jobs) {
        g_ptr_array_add(run->outcome->comparisons, &job->comparison);
        ledger_absorb(run->outcome->ledger, job->ledger);
        findings_absorb(run->outcome->findings, job->findings);
    }
    g_ptr_array_set_size(faults->items, 0);
    findings_absorb(run->outcome->findings, faults);
}

Release *diff_run(Run *run, const Strings *old_paths, const Strings *new_paths, GError **error)
{
    Release *old = release_open(run, old_paths, error);
    Release *new = old ? release_open(run, new_paths, error) : NULL;
    if (!new)
        return NULL;
    bool old_fixed = !code_is_given(&old->inputs.code);
    if (old_fixed != !code_is_given(&new->inputs.code) &&
        !follow_targets(run, old_fixed ? old : new, error))
        return NULL;
    /* The new side comes first, so that paths are shown relative to it. */
    if (!release_read_headers(run, new, error) || !release_read_headers(run, old, error))
        return NULL;
    g_ptr_array_extend(run->outcome->models, new->models, NULL, NULL);
    compare_pairs(run, old, new);
    report_unpaired(run, new, old, old_paths->pdata[0]);
    report_unpaired(run, old, new, new_paths->pdata[0]);
    if (old->inputs.baselines->len > 0 && new->inputs.baselines->len > 0 &&
        outcome_verdict(run->outcome) != VERDICT_INCOMPLETE)
        report_undelivered(run, new->models, new_paths->pdata[0]);
    refuse_empty_release(run, old, old_paths->pdata[0]);

    advise_on_release(run->outcome);
    return new;
}
