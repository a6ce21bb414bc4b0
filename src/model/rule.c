#include "model/rule.h"

#include "base/words.h"

#include <string.h>

const Rule rules[RULE_COUNT] = {
#define RULE(id, its_name, its_severity, its_summary, its_help)                                    \
    {.name = (its_name),                                                                           \
     .severity = SEVERITY_##its_severity,                                                          \
     .summary = (its_summary),                                                                     \
     .help = (its_help)},
#define CHANGE(id, its_name, its_class, its_summary, its_help)                                     \
    {.name = (its_name),                                                                           \
     .severity = CLASS_##its_class == CLASS_BREAK      ? SEVERITY_ERROR                            \
                 : CLASS_##its_class == CLASS_HARMLESS ? SEVERITY_NOTE                             \
                                                       : SEVERITY_WARNING,                         \
     .summary = (its_summary),                                                                     \
     .help = (its_help),                                                                           \
     .change_class = CLASS_##its_class},
#define ASSUMPTION(id, name, convention, summary, assumes, help)                                   \
    {name, SEVERITY_WARNING, CLASS_ASSUMPTION, summary, help, assumes, CONVENTION_##convention},
#include "model/rules.def"
#undef RULE
#undef CHANGE
#undef ASSUMPTION
};

bool rule_is_about_change(RuleId id)
{
    return rules[id].change_class != CLASS_NONE || id == RULE_NOT_COMPARED;
}

bool rule_can_be_waived(RuleId id)
{
    return id != RULE_INPUT_ERROR && id != RULE_NOTHING_TO_CHECK;
}

bool rule_named(const char *name, RuleId *id)
{
    for (*id = 0; *id < RULE_COUNT; (*id)++)
        if (strcmp(rules[*id].name, name) == 0)
            return true;
    return false;
}

const char *rule_suggestion(const char *name)
{
    g_autoptr(Strings) names = g_ptr_array_new();
    for (RuleId id = 0; id < RULE_COUNT; id++)
        strings_add(names, rules[id].name);
    return did_you_mean(name, names);
}

const char *severity_name(Severity severity)
{
    return severity == SEVERITY_NOTE ? "note" : severity == SEVERITY_WARNING ? "warning" : "error";
}

const char *change_class_name(ChangeClass change_class)
{
    static const char *const names[] = {NULL, "break", "assumption", "source-break", "harmless"};
    return names[change_class];
}
