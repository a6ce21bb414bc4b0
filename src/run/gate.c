#include "run/gate.h"

#include "base/error.h"
#include "check/pads.h"
#include "run/libraries.h"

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

/* A library can only be held against headers read for its own target. */
static bool add_targets_of(Run *run, const GPtrArray *libraries, GError **error)
{
    EACH (const Model, library, libraries) {
        const Target *target = targets_find(&run->contract->known_targets, library->target, error);
        if (!target) {
            g_prefix_error(error, "%s: ", library->origin);
            return false;
        }
        if (!g_ptr_array_find(run->targets, target, NULL))
            g_ptr_array_add(run->targets, (void *)target);
    }
    return true;
}

bool gate_run(Run *run, bool verify, GError **error)
{
    Outcome *outcome = run->outcome;
    Inputs inputs;
    GPtrArray *libraries = arena_list(run->arena);
    if (!inputs_sort(run, needs_input(run) ? run->options->inputs : arena_list(run->arena), &inputs,
                     error) ||
        !libraries_read(run, inputs.binaries, libraries, error))
        return false;
    PadPolicy policy = {run->contract->pads, run->contract->min_free_bytes};
    if (libraries->len > 0 && !inputs_have_headers(&inputs)) {
        if (verify)
            return fail(
                error,
                "--verify compiles headers, and the input has none; add the tree or the headers");
        libraries_check_alone(run, libraries);
        check_pads(outcome->models, &policy, outcome->findings);
    } else {
        const Matrix *matrix =
            add_targets_of(run, libraries, error)
                ? matrix_read(run, &inputs, &(Purpose){.pads = true, .verify = verify}, error)
                : NULL;
        if (!matrix)
            return false;
        matrix_add_models(matrix, outcome->models);
        policy.rules = matrix->pad_rules;
        check_pads(outcome->models, &policy, outcome->findings);
        if (!libraries_check_against(run, matrix, libraries, error))
            return false;
    }
    refuse_empty(outcome);
    return true;
}
