#include "run/pairing.h"

#include "run/stored.h"

/* A binary is built one way, and does not say under which name the contract knows that way. */
static bool is_unnamed(const GPtrArray *side, const GPtrArray *other)
{
    g_autoptr(Strings) names = g_ptr_array_new();
    EACH (const Model, model, other)
        strings_add_once(names, model->configuration);
    EACH (const Model, model, side)
        if (!(model->evidence & EVIDENCE_SYMBOLS))
            return false;
    return names->len == 1;
}

static void refuse_unpaired(const GPtrArray *side, const GPtrArray *other, const char *other_name,
                            bool any_configuration, Ledger *ledger)
{
    g_autoptr(Strings) targets = g_ptr_array_new();
    g_autoptr(Strings) configurations = g_ptr_array_new();
    EACH (const Model, model, other) {
        strings_add_once(targets, model->target);
        strings_add_once(configurations, model->configuration);
    }
    EACH (const Model, model, side) {
        if (model_for(other, any_configuration ? NULL : model->configuration, model->target))
            continue;
        if (model->client && strings_have(targets, model->target)) {
            entry_skip(
                ledger_enter(ledger, ENTRY_CONFIGURATION, model->configuration, NULL),
                "it is for a further kind of the tree's clients, which the other side lacks");
            continue;
        }
        bool whole_target = !strings_have(targets, model->target);
        bool whole_configuration =
            !whole_target && !strings_have(configurations, model->configuration);
        g_autofree char *list = strings_in_words(whole_target ? targets : configurations);
        g_autofree char *reason = whole_target || whole_configuration
                                      ? g_strdup_printf("%s has only %s", other_name, list)
                                      : g_strdup_printf("%s lacks it", other_name);
        if (whole_target)
            entry_refuse(
                ledger_enter(ledger, ENTRY_TARGET, model->target,
                             &(Model){.target = model->target}),
                reason,
                "give that side this target too, or choose the targets that both have with -t");
        else
            entry_refuse(ledger_enter(ledger, ENTRY_CONFIGURATION, model->configuration,
                                      whole_configuration ? NULL : model),
                         reason,
                         "give that side this configuration too, with the contract that defines "
                         "it, or choose those that both have with --configuration");
    }
}

GArray *pair_models(const GPtrArray *old, const char *old_name, const GPtrArray *new,
                    const char *new_name, Ledger *ledger)
{
    bool any_configuration = is_unnamed(old, new) || is_unnamed(new, old);
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(ModelPair));
    EACH (const Model, model, new) {
        ModelPair pair = {
            model_for(old, any_configuration ? NULL : model->configuration, model->target), model};
        if (pair.old)
            g_array_append_val(pairs, pair);
    }
    refuse_unpaired(new, old, old_name, any_configuration, ledger);
    refuse_unpaired(old, new, new_name, any_configuration, ledger);
    return pairs;
}
