#include "run/diff.h"

#include "diff/release.h"

#include "base/paths.h"
#include "binary/imports.h"
#include "pads/advice.h"
#include "pads/rules.h"
#include "run/commits.h"
#include "run/pairing.h"
#include "run/release_reader.h"
#include "run/since_libraries.h"
#include "run/stored.h"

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
                         .holds_versions = run->options->since != NULL,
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

/* Two trees of one checkout both read today's files, whatever was there when each was configured.
 */
static void refuse_shared_sources(Run *run, const Release *old, const Release *new)
{
    const Tree *before = old->inputs.code.tree;
    const Tree *after = new->inputs.code.tree;
    if (!before || !after || before->site.source_folder != after->site.source_folder)
        return;
    entry_refuse(ledger_enter(run->outcome->ledger, ENTRY_FOLDER, after->site.source_folder, NULL),
                 "both sides read their sources from it, so no change in those can show",
                 "configure each version from a checkout of its own, or store the old one with "
                 "'abicheck baseline', or use --since");
}

/* A stored release may have pads that are no part of its interface, and so were not looked for. */
static void add_private_pads(const Release *release, Strings *wrappers)
{
    EACH (const Model, model, release->models)
        EACH (const Pad, pad, model->pads)
            if (release->inputs.baselines->len > 0 && (model->evidence & EVIDENCE_HEADERS) &&
                !pad_is_of_public_type(pad) &&
                !pad_is_exported_or_named(model, pad, release->pad_rules))
                strings_add_once(wrappers, pad->wrapper);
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
    if (!new || !release_finish(new, old, error))
        return NULL;
    if (since && !since_add_libraries(since, old, new, error))
        return NULL;
    if (!since)
        refuse_shared_sources(run, old, new);
    add_private_pads(old, new->unread);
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
