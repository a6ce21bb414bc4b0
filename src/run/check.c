#include "run/check.h"

#include "base/error.h"
#include "diff/pads.h"
#include "pads/rules.h"
#include "run/drift.h"
#include "run/libraries.h"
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

static void refuse_empty(const Outcome *outcome)
{
    EACH (const Model, model, outcome->models)
        if (model->pads->len > 0 || model->partial)
            return;
    if (outcome_verdict(outcome) != VERDICT_PASS)
        return;
    Finding *finding = findings_add(outcome->findings, RULE_NOTHING_TO_CHECK, NULL, "input",
                                    (Place){0}, "nothing to check: no pad was found in the input");
    findings_detail(outcome->findings, finding, "fix",
                    "a pad is an array bounded by N - sizeof(payload), or a union of a payload and "
                    "a storage array; name any other limit under 'pads' in " CONTRACT_FILE);
}

/* A pad is the same in every configuration, so any of the baseline's will do for one it lacks. */
static bool hold_against_baseline(Run *run, const char *path, const GPtrArray *pad_rules,
                                  GError **error)
{
    Outcome *outcome = run->outcome;
    Strings *files = arena_list(run->arena);
    GPtrArray *stored = arena_list(run->arena);
    if (!baselines_find(path, files))
        return fail(
            error,
            "%s: no baseline there\n  make one with 'abicheck baseline -o', or correct the path",
            path);
    if (!baselines_read(run, files, true, stored, error))
        return false;
    const Strings *unread = unread_wrappers(run, pad_rules);
    EACH (const Model, model, outcome->models) {
        const Model *old = model_for(stored, model->configuration, model->target);
        old = old ? old : model_for(stored, NULL, model->target);
        if (!old) {
            findings_add(outcome->findings, RULE_NOT_COMPARED, model, model->target, (Place){0},
                         "the baseline is for other targets, so no pad is held against it");
            continue;
        }
        EACH (Finding, finding, outcome->findings->items)
            if ((finding->rule == RULE_PAD_OVERFLOW || finding->rule == RULE_PAD_RESERVE) &&
                finding->pad == model_find_pad(model, finding->pad))
                explain_growth(old, finding, outcome->findings);
        guint first = outcome->findings->items->len;
        diff_pads(old, model, unread, NULL, outcome->findings);
        const char *soname = model->soname ? model->soname : run->contract->soname;
        EACH (Finding, finding, outcome->findings->items) {
            if (finding_index < first || finding->severity != SEVERITY_ERROR)
                continue;
            if (soname && old->soname && strcmp(soname, old->soname) != 0)
                finding->severity = SEVERITY_WARNING;
        }
    }
    return true;
}

/* Reads the input and runs the rules that need nothing else. Sets the pad rules that applied. */
static bool check_input(Run *run, const Inputs *inputs, bool verify, PadPolicy *policy,
                        GError **error)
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
        if (verify)
            return fail(
                error,
                "--verify compiles headers, and the input has none; add the tree or the headers");
        libraries_check_alone(run, libraries);
        if (!baselines_read(run, inputs->baselines, true, outcome->models, error))
            return false;
        if (inputs->baselines->len > 0) {
            policy->rules = stored_pad_rules(run);
            report_undelivered(run, outcome->models, NULL);
        }
        check_pads(outcome->models, policy, outcome->findings);
        return true;
    }
    /* A library can only be held against headers read for its own target. */
    const Matrix *matrix =
        selection_add_targets_of(run->selection, libraries, error)
            ? matrix_read(run->workspace, run->selection, &inputs->code,
                          &(Purpose){.pads = true, .verify = verify}, run->outcome, error)
            : NULL;
    if (!matrix)
        return false;
    matrix_add_models(matrix, outcome->models);
    policy->rules = matrix->pad_rules;
    check_pads(outcome->models, policy, outcome->findings);
    return libraries_check_against(run, matrix, libraries, error);
}

bool check_run(Run *run, const CheckOptions *options, GError **error)
{
    Inputs inputs;
    PadPolicy policy = {run->contract->pads, run->contract->min_free_bytes};
    const char *baseline = options->baseline ? options->baseline : run->contract->baseline;
    if (!inputs_sort(run, needs_input(run) ? run->options->inputs : arena_list(run->arena), &inputs,
                     error))
        return false;
    if (!baseline && !options->verify && is_bare_install(run, &inputs)) {
        drift_run(run, &inputs);
        return true;
    }
    bool checked = check_input(run, &inputs, options->verify, &policy, error) &&
                   (!baseline || hold_against_baseline(run, baseline, policy.rules, error));
    if (!contract_has_drift(run->contract)) {
        if (checked)
            refuse_empty(run->outcome);
        return checked;
    }
    /* Pads that cannot be read must not hide a violation below. */
    if (!checked)
        findings_take_error(run->outcome->findings, "input", error);
    drift_run(run, &inputs);
    return true;
}
