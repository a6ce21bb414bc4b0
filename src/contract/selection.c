#include "contract/selection.h"

#include "base/error.h"
#include "base/words.h"

static bool choose_targets(Selection *selection, const Strings *asked, GError **error)
{
    const Contract *contract = selection->contract;
    EACH (const char, list, asked) {
        g_auto(GStrv) names = g_strsplit(list, ",", -1);
        if (!*names)
            return fail(error, "--target needs a name");
        for (char **name = names; *name; name++)
            if (!targets_add_named(&contract->known_targets, g_strstrip(*name), selection->targets,
                                   error))
                return false;
    }
    if (selection->targets->len == 0)
        g_ptr_array_extend(selection->targets, contract->targets, NULL, NULL);
    selection->targets_stated = selection->targets->len > 0;
    return selection->targets_stated ||
           targets_add_defaults(&contract->known_targets, selection->targets, error);
}

static bool choose_configurations(Selection *selection, const Strings *asked, GError **error)
{
    g_autoptr(Strings) known = g_ptr_array_new();
    EACH (Configuration, configuration, selection->contract->configurations) {
        strings_add(known, configuration->name);
        if (asked->len == 0 || strings_have(asked, configuration->name))
            g_ptr_array_add(selection->configurations, configuration);
    }
    g_autofree char *list = strings_in_words(known);
    EACH (const char, name, asked)
        if (!strings_have(known, name))
            return fail(error, "unknown configuration '%s'%s\n  the contract has %s", name,
                        did_you_mean(name, known), list);
    return true;
}

Selection *selection_new(Arena *arena, const Contract *contract, const Strings *targets,
                         const Strings *configurations, const Strings *flags, GError **error)
{
    Selection *selection = ARENA_NEW(arena, Selection);
    *selection = (Selection){contract,          arena_list(arena),       false,
                             arena_list(arena), configurations->len > 0, flags};
    return choose_targets(selection, targets, error) &&
                   choose_configurations(selection, configurations, error)
               ? selection
               : NULL;
}

bool selection_add_targets_of(Selection *selection, const GPtrArray *models, GError **error)
{
    EACH (const Model, model, models) {
        const Target *target =
            targets_find(&selection->contract->known_targets, model->target, error);
        if (!target) {
            g_prefix_error(error, "%s: ", model->origin);
            return false;
        }
        if (!g_ptr_array_find(selection->targets, target, NULL))
            g_ptr_array_add(selection->targets, (void *)target);
    }
    return true;
}
