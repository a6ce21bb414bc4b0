#include "run/check.h"

#include "base/error.h"
#include "diff/pads.h"
#include "pads/accounts.h"
#include "pads/advice.h"
#include "pads/rules.h"
#include "run/commits.h"
#include "run/drift.h"
#include "run/libraries.h"
#include "run/pairing.h"
#include "run/release.h"
#include "run/stored.h"

#include <string.h>

/* The input stands for nothing when every configuration names its own tree. */
static bool needs_input(const Run *run)
{
    EACH (const Configuration, configuration, run->selection->configurations)
        if (!configuration->tree)
            return true;
    return false;
}

/* A pad that only one side has is new or gone only if the other side could have shown it. */
static void enter_pads_against(Run *run, const Model *old, const Model *new)
{
    EACH (const Pad, pad, new->pads) {
        bool stored = false;
        EACH (const Pad, before, old->pads)
            stored |= g_str_equal(before->wrapper, pad->wrapper);
        if (!stored && !run->options->since && (pad_hides_payload(pad) || pad->kind == PAD_NAMED) &&
            (old->pads->len == 0 || !(old->evidence & EVIDENCE_HEADERS)))
            entry_refuse(ledger_enter_pad(run->outcome->ledger, new, pad),
                         "the baseline does not record it",
                         "store the baseline from the headers or the build tree that has the pad");
    }
    /* Debug information shows fewer kinds of pad than a header does. */
    EACH (const Pad, before, old->pads)
        if (!model_find_pad(new, before) && (new->partial || old->evidence != new->evidence)) {
            Entry *entry = ledger_enter_pad(run->outcome->ledger, new, before);
            entry_refuse(entry, "the baseline has it, and it was not found in what could be read",
                         "check the same kind of input that the baseline was stored from");
            entry->is_echo = new->partial;
        }
}

static void hold_model(Run *run, const Model *old, const Model *model, const Strings *unread)
{
    Outcome *outcome = run->outcome;
    EACH (Finding, finding, outcome->findings->items)
        if ((finding->rule == RULE_PAD_OVERFLOW || finding->rule == RULE_PAD_RESERVE) &&
            finding->pad == model_find_pad(model, finding->pad))
            explain_growth(old, finding, outcome->findings);
    guint first = outcome->findings->items->len;
    diff_pads(old, model, unread, NULL, outcome->findings);
    enter_pads_against(run, old, model);
    const char *soname = model->soname ? model->soname : run->contract->soname;
    EACH (Finding, finding, outcome->findings->items)
        if (finding_index >= first && finding->severity == SEVERITY_ERROR && soname &&
            old->soname && strcmp(soname, old->soname) != 0)
            finding->severity = SEVERITY_WARNING;
}

static bool read_baseline(Run *run, const char *path, GPtrArray *stored, GError **error)
{
    Strings *files = arena_list(run->arena);
    if (!baselines_find(path, files))
        return fail(
            error,
            "%s: no baseline there\n  make one with 'abicheck baseline -o', or correct the path",
            path);
    return baselines_read(run, files, true, stored, error) &&
           (run->selection->targets_stated ||
            selection_add_targets_of(run->selection, stored, error));
}

static void hold_against_baseline(Run *run, const GPtrArray *stored, const GPtrArray *pad_rules)
{
    const Strings *unread = unread_wrappers(run, pad_rules);
    g_autoptr(GArray) pairs = pair_models(stored, "the baseline", run->outcome->models, "the input",
                                          run->outcome->ledger);
    for (guint i = 0; i < pairs->len; i++)
        hold_model(run, g_array_index(pairs, ModelPair, i).old,
                   g_array_index(pairs, ModelPair, i).new, unread);
    advise_against_release(run->outcome->findings, stored);
}

/* Reads the input and runs the rules that need nothing else. Sets the pad rules that applied. */
static bool check_input(Run *run, const Inputs *inputs, const CheckOptions *options,
                        PadPolicy *policy, GError **error)
{
    Outcome *outcome = run->outcome;
    GPtrArray *libraries = arena_list(run->arena);
    if (!libraries_read(run, inputs->binaries, libraries, error))
        return false;
    if (inputs->baselines->len > 0 && (code_is_given(&inputs->code) || libraries->len > 0))
        return fail(error,
                    "%s: a baseline beside other input\n  to hold the input against it, give it "
                    "with --baseline",
                    (const char *)inputs->baselines->pdata[0]);
    if (libraries->len + inputs->baselines->len > 0 && !code_is_given(&inputs->code)) {
        if (options->verify)
            return fail(
                error,
                "--verify compiles headers, and the input has none; add the tree or the headers");
        libraries_check_alone(run, libraries);
        if (!baselines_read(run, inputs->baselines, true, outcome->models, error))
            return false;
        if (inputs->baselines->len > 0) {
            policy->rules = stored_pad_rules(run);
            refuse_undelivered(run, outcome->models);
        }
        check_pads(outcome->models, policy, outcome->findings);
        return true;
    }
    /* A library can only be held against headers read for its own target. */
    const Matrix *matrix = selection_add_targets_of(run->selection, libraries, error)
                               ? matrix_read(run->workspace, run->selection, &inputs->code,
                                             &(Purpose){.pads = true,
                                                        .verify = options->verify,
                                                        .every_file = options->every_file},
                                             run->outcome, error)
                               : NULL;
    if (!matrix)
        return false;
    matrix_add_models(matrix, outcome->models);
    policy->rules = matrix->pad_rules;
    check_pads(outcome->models, policy, outcome->findings);
    libraries_check_against(run, matrix, libraries);
    return true;
}

static bool hold_against_revision(Run *run, const Since *since, const GPtrArray *pad_rules,
                                  GError **error)
{
    const Matrix *matrix = matrix_read(since->past->workspace, run->selection, &since->code,
                                       &(Purpose){.pads = true}, since->past->outcome, error);
    if (!matrix)
        return false;
    GPtrArray *earlier = arena_list(run->arena);
    matrix_add_models(matrix, earlier);
    since_adopt(since, earlier);
    const Project *project = matrix->projects->pdata[0];
    if (project->all_headers->len + project->all_sources->len + project->headers->len == 0)
        findings_add(run->outcome->findings, RULE_NOTHING_TO_CHECK, NULL, "input", (Place){0},
                     "nothing to compare with: the input has no C or C++ file at %s",
                     since->revision);
    EACH (const Model, model, earlier)
        hold_model(run, model, model_for(run->outcome->models, model->configuration, model->target),
                   unread_wrappers(run, pad_rules));
    advise_against_release(run->outcome->findings, earlier);
    return commits_trace(since, earlier, run->outcome->models, error);
}

bool check_run(Run *run, const CheckOptions *options, GError **error)
{
    Inputs inputs;
    PadPolicy policy = {run->contract->pads, run->contract->min_free_bytes};
    const char *revision = run->options->since;
    const char *baseline =
        options->baseline || revision ? options->baseline : run->contract->baseline;
    const Strings *paths = needs_input(run) ? run->options->inputs : arena_list(run->arena);
    const Since *since = revision ? since_open(run, revision, paths, error) : NULL;
    if ((revision && !since) || !inputs_sort(run, paths, &inputs, error))
        return false;
    if (!baseline && !since && !options->verify && is_bare_install(run, &inputs)) {
        drift_run(run, &inputs);
        return true;
    }
    GPtrArray *stored = arena_list(run->arena);
    bool checked = (!baseline || read_baseline(run, baseline, stored, error)) &&
                   check_input(run, &inputs, options, &policy, error);
    if (checked && baseline)
        hold_against_baseline(run, stored, policy.rules);
    checked = checked && (!since || hold_against_revision(run, since, policy.rules, error));
    if (checked)
        enter_unfound_pads(run->outcome->ledger, run->outcome->models, policy.rules);
    run->outcome->needs_pad = !contract_has_drift(run->contract);
    if (run->outcome->needs_pad)
        return checked;
    /* Pads that cannot be read must not hide a violation below. */
    if (!checked)
        findings_take_error(run->outcome->findings, "input", error);
    drift_run(run, &inputs);
    return true;
}
