/* The signs that a constant is a count, a mask, or a fact of the release, and so may change. */
#pragma once

#include "diff/differ.h"

/* An enumerator, or a Constant. */
typedef struct Named {
    const char *name;
    Number value;
    const Type *owner; /* NULL for a macro */
    Place place;
    unsigned signs;      /* MacroSign bits */
    const char *header;  /* as header_key gives it; NULL when not known */
    struct Named *other; /* another header's value for the name */
} Named;

typedef struct {
    GPtrArray *entries;
    GHashTable *by_name;
} Side;

typedef struct {
    Differ *differ;
    Side old, new;
    GHashTable *renamed_to; /* new entries that stand for an old one */
    GPtrArray *added;
} Constants;

/* The rule for a constant whose value changed. */
RuleId rule_for_value(const Constants *constants, const Named *old, const Named *new);

/* Whether a macro describes the release or its build, by its name and its MacroSign bits. */
bool describes_release(const Differ *differ, const char *name, unsigned signs);

/* Whether the name says that programs had no use for the value. */
bool is_placeholder(const Named *constant);
