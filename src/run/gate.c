#include "run/gate.h"

#include "check/pads.h"
#include "run/matrix.h"

/* The input stands for nothing when every configuration names its own tree. */
static bool needs_input(const Run *run)
{
    EACH (const Configuration, configuration, run->configurations)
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

bool gate_run(Run *run, GError **error)
{
    Outcome *outcome = run->outcome;
    Inputs inputs;
    GPtrArray *pad_rules = arena_list(run->arena);
    if (!inputs_sort(run, needs_input(run) ? run->options->inputs : arena_list(run->arena), &inputs,
                     error) ||
        !matrix_read(run, &inputs, outcome->models, pad_rules, error))
        return false;
    PadPolicy policy = {pad_rules, run->contract->min_free_bytes};
    check_pads(outcome->models, &policy, outcome->findings);
    refuse_empty(outcome);
    return true;
}
