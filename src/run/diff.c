#include "run/diff.h"

#include "diff/diff.h"

#include "pads/rules.h"
#include "run/stored.h"
#include "run/pairing.h"

/* Headers are read for the targets that the other side has, unless the user has said which. A
 * binary has one target and one configuration, whatever the contract says. */
static bool follow(const Run *run, Selection *selection, const Release *fixed, GError **error)
{
    if (fixed->models->len == 0)
        return true;
    bool built = ((const Model *)fixed->models->pdata[0])->evidence & EVIDENCE_SYMBOLS;
    if (built && run->options->configurations->len == 0)
        g_ptr_array_set_size(selection->configurations, 1);
    if (selection->targets_stated && (fixed->inputs.binaries->len == 0 || run->options->targets->len > 0))
        return true;
    g_ptr_array_set_size(selection->targets, 0);
    return selection_add_targets_of(selection, fixed->models, error);
}

typedef struct {
    Comparison comparison;
    const Strings *unread;
    const GPtrArray *pad_faults;
    Findings *findings;
} Job;

static void run_job(void *item, void *symbols_only)
{
    Job *job = item;
    diff_models(&job->comparison, job->unread, job->pad_faults, *(const bool *)symbols_only,
                job->findings);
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
                   NULL};
        if (!job.comparison.old)
            continue;
        job.findings = findings_new();
        g_ptr_array_add(jobs, arena_copy(run->arena, &job, sizeof job));
    }
    parallel_map(&run->options->workers, "comparing", jobs, run_job,
                 (void *)&run->options->symbols_only);
    EACH (Job, job, jobs) {
        g_ptr_array_add(run->outcome->comparisons, &job->comparison);
        findings_absorb(run->outcome->findings, job->findings);
    }
    g_ptr_array_set_size(faults->items, 0);
    findings_absorb(run->outcome->findings, faults);
}

Release *diff_run(Run *run, const ReleaseOptions *old_options, const ReleaseOptions *new_options, GError **error)
{
    Release *old = release_open(run, old_options, error);
    Release *new = old ? release_open(run, new_options, error) : NULL;
    if (!new)
        return NULL;
    bool old_fixed = !code_is_given(&old->inputs.code);
    if (old_fixed == code_is_given(&new->inputs.code) &&
        !follow(run, &(old_fixed ? new : old)->options.selection, old_fixed ? old : new, error))
        return NULL;
    /* The new side comes first, so that paths are shown relative to it. */
    if (!release_read_headers(run, new, error) || !release_read_headers(run, old, error))
        return NULL;
    g_ptr_array_extend(run->outcome->models, new->models, NULL, NULL);
    compare_pairs(run, old, new);
    if (old->inputs.baselines->len > 0 && new->inputs.baselines->len > 0 && ledger_is_clear(run->outcome->ledger))
        refuse_undelivered(run, new->models);
    refuse_empty_release(run, old, old_options->paths->pdata[0]);
    return new;
}

