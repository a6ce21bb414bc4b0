/* The rules. rules.def is their one table; the reports and the reference are made from it. */
#pragma once

#include "model/conventions.h"

typedef enum {
    SEVERITY_ERROR,
    SEVERITY_UNCHECKED, /* shown as an error; the run exits 2 unless a violation is known */
    SEVERITY_WARNING,
    SEVERITY_NOTE,
} Severity;

/* What a change between two releases means for the programs that were built against the first. */
typedef enum {
    CLASS_NONE, /* the rule is not about such a change */
    CLASS_BREAK,
    CLASS_ASSUMPTION,
    CLASS_SOURCE_BREAK,
    CLASS_HARMLESS,
} ChangeClass;

typedef enum {
#define RULE(id, ...) RULE_##id,
#define CHANGE RULE
#define ASSUMPTION RULE
#include "model/rules.def"
#undef RULE
#undef CHANGE
#undef ASSUMPTION
    RULE_COUNT
} RuleId;

typedef struct {
    const char *name;
    Severity severity;
    ChangeClass change_class;
    const char *summary;
    const char *help;
    const char *assumes;   /* what the library must keep to, as a clause; for CLASS_ASSUMPTION */
    Convention convention; /* with which a contract settles that */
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
/* "break", "assumption", "source-break" or "harmless"; NULL for CLASS_NONE. */
const char *change_class_name(ChangeClass change_class);
