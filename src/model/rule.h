/* The rules. rules.def is their one table; the reports and the reference are made from it. */
#pragma once

#include <stdbool.h>

typedef enum {
    SEVERITY_ERROR,
    SEVERITY_UNCHECKED, /* shown as an error; the run exits 2 unless a violation is known */
    SEVERITY_WARNING,
    SEVERITY_NOTE,
} Severity;

typedef enum {
#define RULE(id, name, severity, summary, help) RULE_##id,
#include "model/rules.def"
#undef RULE
    RULE_COUNT
} RuleId;

typedef struct {
    const char *name;
    Severity severity;
    const char *summary;
    const char *help;
} Rule;

extern const Rule rules[RULE_COUNT];

/* Whether only a comparison of two releases can break the rule. */
bool rule_is_about_change(RuleId id);
/* False where the run has no result that a waiver could accept. */
bool rule_can_be_waived(RuleId id);
bool rule_named(const char *name, RuleId *id);
/* "; did you mean ...?" for a name that is no rule. */
const char *rule_suggestion(const char *name);
/* "error", "warning" or "note". */
const char *severity_name(Severity severity);
