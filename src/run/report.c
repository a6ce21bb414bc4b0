#include "run/report.h"

#include "base/paths.h"
#include "pads/accounts.h"
#include "pads/advice.h"
#include "pads/rules.h"
#include "run/diff.h"
#include "run/drift.h"
#include "run/libraries.h"
#include "run/release_reader.h"
#include "run/stored.h"

#include <string.h>

/* Baselines belong together when they name one release. Those that name none do too, unless that
 * would give a target twice: then each folder is a release. */
static GPtrArray *group_releases(Run *run, const GPtrArray *models)
{
    bool repeated = false;
    g_autoptr(GPtrArray) unnamed = g_ptr_array_new();
    EACH (Model, model, models) {
        repeated |= !model->release && model_for(unnamed, model->configuration, model->target);
        if (!model->release)
            g_ptr_array_add(unnamed, model);
    }
    GPtrArray *releases = arena_list(run->arena);
    GHashTable *by_name = arena_table(run->arena, g_str_hash, g_str_equal);
    EACH (Model, model, models) {
        const char *name = model->release ? model->release
                           : repeated     ? path_name(path_folder(path_real(model->origin)))
                                          : "now";
        Milestone *release = g_hash_table_lookup(by_name, name);
        if (!release) {
            release = arena_copy(run->arena, &(Milestone){name, arena_list(run->arena)},
                                 sizeof(Milestone));
            g_hash_table_insert(by_name, (void *)name, release);
            g_ptr_array_add(releases, release);
        }
        g_ptr_array_add(release->models, model);
    }
    return releases;
}

/* 4.1.10 follows 4.1.9, and 5.0 follows 5.0rc1. */
static int by_version(const void *left, const void *right)
{
    const char *a = (*(const Milestone *const *)left)->name;
    const char *b = (*(const Milestone *const *)right)->name;
    const char *rest = g_str_has_prefix(a, b)   ? a + strlen(b)
                       : g_str_has_prefix(b, a) ? b + strlen(a)
                                                : "";
    bool before_release =
        g_ascii_isalpha(*rest) || (*rest && strchr("-~", *rest) && g_ascii_isalpha(rest[1]));
    return before_release ? -strverscmp(a, b) : strverscmp(a, b);
}

/* Earlier releases go to the outcome's history. Returns the paths of the one to report on. */
static Strings *split_history(Run *run, const char **name, GError **error)
{
    Strings *current = arena_list(run->arena);
    Strings *files = arena_list(run->arena);
    GPtrArray *stored = arena_list(run->arena);
    EACH (const char, path, run->options->inputs)
        if (!baselines_find(path, files))
            strings_add(current, path);
    if (!baselines_read(run, files, false, stored, error))
        return NULL;
    GPtrArray *releases = group_releases(run, stored);
    g_ptr_array_sort(releases, by_version);
    if (current->len == 0) {
        const Milestone *latest = g_ptr_array_steal_index(releases, releases->len - 1);
        EACH (const Model, model, latest->models)
            strings_add(current, model->origin);
        if (releases->len > 0)
            *name = latest->name;
    }
    g_ptr_array_extend(run->outcome->history, releases, NULL, NULL);
    return current;
}

static void add_milestone(Run *run, const GPtrArray *models, const char *unnamed)
{
    GPtrArray *history = run->outcome->history;
    const char *release = models->len ? ((const Model *)models->pdata[0])->release : NULL;
    EACH (const Milestone, milestone, history)
        if (release && strcmp(milestone->name, release) == 0)
            return;
    Milestone milestone = {release ? release : unnamed, (GPtrArray *)models};
    g_ptr_array_add(history, arena_copy(run->arena, &milestone, sizeof milestone));
}

static bool every_release_has(const GPtrArray *history, const char *configuration)
{
    EACH (const Milestone, milestone, history) {
        bool found = false;
        EACH (const Model, model, milestone->models)
            found |= model->configuration == configuration;
        if (!found)
            return false;
    }
    return true;
}

/* A debug configuration that only the later releases store would look like growth. */
static void keep_common_configurations(Run *run)
{
    EACH (Milestone, milestone, run->outcome->history) {
        GPtrArray *common = arena_list(run->arena);
        EACH (Model, model, milestone->models)
            if (every_release_has(run->outcome->history, model->configuration))
                g_ptr_array_add(common, model);
        if (common->len > 0)
            milestone->models = common;
    }
}

/* A comparison has reported the overflows already, with what grew. */
static void add_pad_findings(Run *run, const Release *release)
{
    Findings *all = run->outcome->findings;
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    EACH (const Finding, finding, all->items)
        if (finding->rule == RULE_PAD_OVERFLOW)
            g_hash_table_add(reported, (void *)finding->pad);
    Findings *found = findings_new();
    check_pads(release->models, &(PadPolicy){release->pad_rules, run->contract->min_free_bytes},
               found);
    for (guint i = found->items->len; i-- > 0;) {
        const Finding *finding = found->items->pdata[i];
        if (finding->rule == RULE_PAD_OVERFLOW && g_hash_table_contains(reported, finding->pad))
            g_ptr_array_remove_index(found->items, i);
    }
    findings_absorb(all, found);
}

/* A report says the same from headers as from their baselines, which keep no places and nothing
 * about how the headers were read. */
static void drop_what_baselines_lack(Outcome *outcome)
{
    GPtrArray *findings = outcome->findings->items;
    guint kept = 0;
    EACH (Finding, finding, findings) {
        if (finding->severity != SEVERITY_UNCHECKED)
            finding->place = (Place){0};
        if (finding->rule == RULE_HEADER_BORROWED || finding->rule == RULE_HEADER_SKIPPED ||
            finding->rule == RULE_MACRO_UNUSED)
            strings_add(outcome->log, finding->message);
        else
            findings->pdata[kept++] = finding;
    }
    g_ptr_array_set_size(findings, (gint)kept);
    EACH (const Model, model, outcome->models)
        EACH (Pad, pad, model->pads)
            pad->place = (Place){0};
    g_ptr_array_set_size(outcome->files_read, 0);
    ledger_drop_settled_files(outcome->ledger);
}

static int in_known_order(const void *left, const void *right, void *known)
{
    guint a = 0;
    guint b = 0;
    g_ptr_array_find(known, *(void *const *)left, &a);
    g_ptr_array_find(known, *(void *const *)right, &b);
    return (a > b) - (a < b);
}

bool report_run(Run *run, const ReportOptions *options, GError **error)
{
    Outcome *outcome = run->outcome;
    g_ptr_array_sort_with_data(run->selection->targets, in_known_order,
                               run->contract->known_targets.all);
    const char *name = NULL;
    const Strings *current = split_history(run, &name, error);
    if (!current)
        return false;
    Strings *against = arena_list(run->arena);
    if (options->against)
        strings_add(against, options->against);
    bool compares = options->against || run->options->since;
    ReleaseOptions old = release_options(run, options->against ? against : current);
    ReleaseOptions new = release_options(run, current);
    const Release *release =
        compares ? diff_run(run, &old, &new, error) : release_read(run, &new, error);
    if (!release)
        return false;
    if (!compares) {
        g_ptr_array_extend(outcome->models, release->models, NULL, NULL);
        refuse_empty_release(run, release, "the input");
        if (release->inputs.baselines->len > 0)
            refuse_undelivered(run, release->models);
    }
    EACH (Model, model, release->models) {
        model->release = options->release ? g_intern_string(options->release)
                         : model->release ? model->release
                                          : name;
        if (compares || !(model->evidence & EVIDENCE_SYMBOLS) || new.symbols_only)
            continue;
        if (model->no_debug_info)
            report_no_debug_info(run, model, "");
        else if (model->evidence & EVIDENCE_DWARF)
            library_enter_exports(run, model);
    }
    add_pad_findings(run, release);
    enter_unfound_pads(outcome->ledger, release->models, release->pad_rules);
    GPtrArray *earlier = arena_list(run->arena);
    EACH (const Comparison, comparison, outcome->comparisons)
        g_ptr_array_add(earlier, (void *)comparison->old);
    advise_against_release(outcome->findings, earlier);
    if (earlier->len > 0 &&
        (outcome->history->len == 0 || ((const Model *)earlier->pdata[0])->release))
        add_milestone(run, earlier, "before");
    g_ptr_array_sort(outcome->history, by_version);
    add_milestone(run, release->models, "now");
    keep_common_configurations(run);
    drop_what_baselines_lack(outcome);
    if (release->inputs.baselines->len == 0)
        drift_run(run, &release->inputs);
    return true;
}
