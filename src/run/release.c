#include "run/release.h"

ReleaseOptions release_options(const Run *run, const Strings *paths)
{
    return (ReleaseOptions){paths,
                            {.pads = true, .interface = true},
                            run->options->debug_folders,
                            run->options->public_headers,
                            run->options->symbols_only};
}

Strings *unread_wrappers(Run *run, const GPtrArray *applied)
{
    Strings *unread = arena_list(run->arena);
    EACH (const PadRule, rule, run->contract->pads) {
        bool required = false;
        EACH (const PadRule, own, applied)
            required |= own->headers == rule->headers && !own->optional;
        if (!required && rule->wrapper)
            strings_add(unread, rule->wrapper);
    }
    return unread;
}

void refuse_empty_release(Run *run, const Release *release, const char *name)
{
    EACH (const Model, model, release->models)
        if (model->partial || model->symbols->len + model->declared->len + model->constants->len +
                                      model->definitions->len + model->libraries->len +
                                      model->pads->len >
                                  0)
            return;
    if (run->outcome->kind == OUTCOME_REPORT && release->inputs.baselines->len == 0 &&
        contract_is_only_drift(run->contract))
        return;
    findings_add(run->outcome->findings, RULE_NOTHING_TO_CHECK, NULL, "input", (Place){0},
                 "nothing to check: %s has no function, object, type, constant or pad", name);
}
