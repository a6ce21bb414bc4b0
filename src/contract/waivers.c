#include "contract/waivers.h"

#include "base/words.h"

#include <string.h>

static bool covers(const Waiver *waiver, const Finding *finding)
{
    return finding->rule == waiver->rule && wildcard_matches(waiver->subject, finding->subject) &&
           (waiver->targets->len == 0 ||
            (finding->target && strings_have(waiver->targets, finding->target)));
}

/* One contract serves several commands and CI jobs, so a waiver may be meant for another. */
static bool could_apply(const Outcome *outcome, const Waiver *waiver)
{
    switch (waiver->rule) {
    case RULE_NEED_MISSING:
    case RULE_NEED_CHANGED:
    case RULE_DLSYM_MISSING:
    case RULE_DLSYM_UNRESOLVED:
        return outcome->dependencies->len > 0;
    case RULE_LINK_FORBIDDEN:
        return outcome->links_checked;
    case RULE_CAPABILITY_MISMATCH:
        return outcome->capabilities->len > 0;
    default:
        break;
    }
    bool in_run = waiver->targets->len == 0 && outcome->models->len > 0;
    EACH (const Model, model, outcome->models)
        in_run |= strings_have(waiver->targets, model->target);
    bool about_pads = waiver->rule == RULE_PAD_CHANGED || waiver->rule == RULE_PAD_MISSING;
    if (rule_is_about_change(waiver->rule))
        return in_run && outcome->comparisons->len > 0;
    return in_run && (outcome->kind != OUTCOME_DIFF || about_pads);
}

void apply_waivers(Outcome *outcome, const GPtrArray *waivers, const char *today)
{
    Findings *findings = outcome->findings;
    EACH (const Waiver, waiver, waivers) {
        bool ended = waiver->until && strcmp(waiver->until, today) < 0;
        bool used = false;
        EACH (Finding, finding, findings->items) {
            if (ended || !covers(waiver, finding))
                continue;
            used = true;
            finding->waiver = waiver->reason;
            finding->severity = SEVERITY_NOTE;
        }
        if (ended)
            findings_add(findings, RULE_WAIVER_UNUSED, NULL, waiver->subject, waiver->place,
                         "the waiver of %s for %s ended on %s", rules[waiver->rule].name,
                         waiver->subject, waiver->until);
        else if (!used && could_apply(outcome, waiver))
            findings_add(findings, RULE_WAIVER_UNUSED, NULL, waiver->subject, waiver->place,
                         "the waiver of %s for %s matches nothing", rules[waiver->rule].name,
                         waiver->subject);
    }
}
