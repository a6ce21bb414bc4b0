/* A finding that the contract accepts. */
#pragma once

#include "model/rule.h"
#include "model/type.h"

typedef struct {
    RuleId rule;
    const char *subject; /* a name, type.member or a path; or a pattern of one */
    Strings *targets;    /* empty for all */
    const char *reason;
    const char *until; /* the last day, as YYYY-MM-DD; NULL for no end */
    Place place;
} Waiver;
