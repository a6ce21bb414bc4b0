#include "run/diff.h"

#include "diff/release.h"

#include "binary/imports.h"
#include "pads/advice.h"
#include "pads/rules.h"
#include "run/commits.h"
#include "run/pairing.h"
#include "run/release_libraries.h"
#include "run/stored.h"

/* Headers are read for the targets that the other side has, unless the user has said which. A
 * binary has one target and one configuration, whatever the contract says. */
static bool follow(const Run *run, Selection *selection, const Release *fixed, GError **error)
{
    if (fixed->models->len == 0)
        return true;
    bool built = ((const Model *)fixed->models->pdata[0])->evidence & EVIDENCE_SYMBOLS;
    if (built && run->options->configurations->len == 0)
        g_ptr_array_set_size(selection->configurations, 1);
    if (selection->targets_stated &&
        (fixed->inputs.binaries->len == 0 || run->options->targets->len > 0))
        return true;
    g_ptr_array_set_size(selection->targets, 0);
    return selection_add_targets_of(selection, fixed->models, error);
}

typedef struct {
    Comparison comparison;
    const Strings *unread;
    const GPtrArray *pad_faults;
    Ledger *ledger;
    Findings *findings;
} Job;

static void run_job(void *item, void *policy)
{
    Job *job = item;
    diff_releases(&job->comparison, job->unread, job->pad_faults, policy, job->ledger,
                  job->findings);
}

static void compare_pairs(Run *run, const Release *old, const Release *new,
                          GHashTable *client_imports)
{
    g_autoptr(GArray) pairs = pair_models(old->models, "the old release", new->models,
                                          "the new release", run->outcome->ledger);
    DiffPolicy policy = {.conventions = &run->contract->conventions,
                         .symbols_only = old->options.symbols_only || new->options.symbols_only,
                         .strict = run->options->strict,
                         .exact = run->options->exact,
                         .client_imports = client_imports};
    Findings *faults = findings_new();
    check_pads(new->models, &(PadPolicy){arena_list(run->arena), 0}, faults);
    GPtrArray *jobs = arena_list(run->arena);
    for (guint i = 0; i < pairs->len; i++) {
        ModelPair pair = g_array_index(pairs, ModelPair, i);
        Job job = {{.old = pair.old, .new = pair.new},
                   new->unread,
                   faults->items,
                   ledger_new(),
                   findings_new()};
        g_ptr_array_add(jobs, arena_copy(run->arena, &job, sizeof job));
    }
    parallel_map(&run->options->workers, "comparing", jobs, run_job, &policy);
    EACH (Job, job, jobs) {
        g_ptr_array_add(run->outcome->comparisons, &job->comparison);
        ledger_absorb(run->outcome->ledger, job->ledger);
        findings_absorb(run->outcome->findings, job->findings);
    }
    g_ptr_array_set_size(faults->items, 0);
    findings_absorb(run->outcome->findings, faults);
    advise_against_release(run->outcome->findings, old->models);
}

/* A client also depends on what the libraries that it loads import from each other. */
static void add_indirect_imports(const Release *release, GHashTable *imports)
{
    for (guint known = 0; known < g_hash_table_size(imports);) {
        known = g_hash_table_size(imports);
        EACH (const Model, model, release->models)
            EACH (const Model, library, model->libraries)
                if (library->origin &&
                    g_hash_table_contains(imports, g_intern_string(library_name(library))))
                    binary_add_imports(library->origin, true, imports, NULL);
    }
}

Release *diff_run(Run *run, const ReleaseOptions *old_options, const ReleaseOptions *new_options,
                  GError **error)
{
    const Strings *clients = run->options->clients;
    GHashTable *imports = clients && clients->len > 0 ? arena_table(run->arena, NULL, NULL) : NULL;
    for (guint i = 0; imports && i < clients->len; i++)
        if (!binary_add_imports(clients->pdata[i], false, imports, error))
            return NULL;
    const char *revision = run->options->since;
    const Since *since = revision ? since_open(run, revision, old_options->paths, error) : NULL;
    Run *old_run = since ? since->past : run;
    Release *old = since || !revision ? release_open(old_run, old_options, error) : NULL;
    Release *new = old ? release_open(run, new_options, error) : NULL;
    if (!new || !releases_add_libraries((Side[]){{old_run, old}, {run, new}}, 2, false, error))
        return NULL;
    bool old_fixed = !code_is_given(&old->inputs.code);
    if (old_fixed == code_is_given(&new->inputs.code) &&
        !follow(run, &(old_fixed ? new : old)->options.selection, old_fixed ? old : new, error))
        return NULL;
    /* Headers alone are read for the targets of the other side's libraries. */
    if (old->follows_libraries != new->follows_libraries && code_is_given(&old->inputs.code) &&
        code_is_given(&new->inputs.code))
        (old->follows_libraries ? new : old)->options.selection.targets =
            (old->follows_libraries ? old : new)->options.selection.targets;
    /* The new side comes first, so that paths are shown relative to it. */
    if (!releases_read_headers((Side[]){{run, new}, {old_run, old}}, 2, error))
        return NULL;
    if (since)
        since_adopt(since, old->models);
    if (since && !commits_trace(since, old->models, new->models, error))
        return NULL;
    g_ptr_array_extend(run->outcome->models, new->models, NULL, NULL);
    if (imports)
        add_indirect_imports(new, imports);
    compare_pairs(run, old, new, imports);
    if (old->inputs.baselines->len > 0 && new->inputs.baselines->len > 0 &&
        ledger_is_clear(run->outcome->ledger))
        refuse_undelivered(run, new->models);
    refuse_empty_release(run, old, old_options->paths->pdata[0]);
    return new;
}
