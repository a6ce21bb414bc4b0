#include "model/rule.h"

#include "base/words.h"

#include <string.h>

const Rule rules[RULE_COUNT] = {
#define RULE(id, name, severity, summary, help) {name, SEVERITY_##severity, summary, help},
#include "model/rules.def"
#undef RULE
};

bool rule_is_about_change(RuleId id)
{
    return id >= RULE_SYMBOL_REMOVED && id <= RULE_NOT_COMPARED;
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
