#include "pads/accounts.h"

Entry *ledger_enter_pad(Ledger *ledger, const Model *model, const Pad *pad)
{
    return ledger_enter(ledger, ENTRY_PAD, pad->wrapper, model);
}

static bool any_has(const GPtrArray *models, const Model *like, const PadRule *rule)
{
    EACH (const Model, model, models) {
        g_autoptr(GPtrArray) pads = model_pads_of_rule(model, rule);
        if (model->target == like->target && model->configuration == like->configuration &&
            pads->len > 0)
            return true;
    }
    return false;
}

void enter_unfound_pads(Ledger *ledger, const GPtrArray *models, const GPtrArray *pad_rules)
{
    EACH (const Model, model, models)
        EACH (const PadRule, rule, pad_rules) {
            if (!model->partial || rule->optional || any_has(models, model, rule))
                continue;
            Entry *entry =
                ledger_enter(ledger, ENTRY_PAD, rule->wrapper ? rule->wrapper : rule->type, model);
            entry_refuse(entry, "the contract names it, and it may be in what was not read", NULL);
            entry->is_echo = true;
        }
}

void enter_pads(Ledger *ledger, const GPtrArray *models, const Findings *findings)
{
    EACH (const Model, model, models)
        EACH (const Pad, pad, model->pads) {
            Entry *entry = ledger_enter_pad(ledger, model, pad);
            if (!pad->unknown) {
                entry_check(entry);
                continue;
            }
            entry_refuse(entry, pad->unknown, NULL);
            entry->is_echo = true;
            EACH (Finding, finding, findings->items)
                if (finding->rule == RULE_LAYOUT_UNKNOWN && finding->target == model->target &&
                    finding->configuration == model->configuration &&
                    g_str_equal(finding->subject, pad->wrapper))
                    ledger_blame(ledger, entry, finding);
        }
}
