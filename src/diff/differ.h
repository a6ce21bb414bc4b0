/* What the parts of a comparison share. */
#pragma once

#include "model/outcome.h"

/* A step on the way from the interface to a type. */
typedef struct Step {
    const struct Step *before;
    const char *name;   /* a symbol, a type or a member; NULL for a parameter or the result */
    uint32_t parameter; /* from 1; 0 for the result */
} Step;

typedef enum {
    LEVEL_SAME,
    LEVEL_COMPATIBLE,
    LEVEL_REINTERPRETED, /* the same bits, read another way */
    LEVEL_BROKEN,
} Level;

/* How a new type stands to an old one. */
typedef struct {
    Level level;
    const char *why;
    Finding *cause; /* a break that is already reported where it arises */
} Relation;

typedef struct {
    Comparison *comparison;
    const Model *old, *new;
    Findings *out;
    Arena *arena;
    bool same_evidence;
    GHashTable *pairs;     /* (old, new) -> what their comparison gave */
    GPtrArray *pointed_to; /* pairs of records still to compare */
    GHashTable *matched;   /* Type, of either side: has been compared with a counterpart */
    GHashTable *affected;  /* Finding -> the names of what else it breaks */
    GHashTable *enums;     /* old enum -> the new one in its place */
    GHashTable *old_names, *new_names; /* reference -> Type */
    GHashTable *pads;                  /* old wrapper Type -> Pad */
    GHashTable *enclosed;     /* old payload Types that are used only inside their wrappers */
    GHashTable *foreign;      /* names of types that are not C, and so were not compared */
    GHashTable *public_enums; /* of either side: declared, or reached from the interface */
    GHashTable *causes;       /* old wrapper Type -> the finding on its pad */
} Differ;

const Step *step_to(Differ *differ, const Step *before, const char *name, uint32_t parameter);
void differ_add_path(Differ *differ, Finding *finding, const Step *step);
void differ_affects(Differ *differ, Finding *cause, const char *name);
/* "from int to long". */
const char *differ_from_to(Differ *differ, const Type *old, const Type *new);

/* Whether the alignment is known to have changed. One that only seems to is reported here. */
bool differ_align_changed(Differ *differ, const char *name, const Type *old, const Type *new);

/* Reports a relation that is not LEVEL_SAME and has no cause: under `broken_rule`, or under the
 * rule of its level. The message is "`what` changed from ... to ... (why)". */
Finding *differ_report(Differ *differ, Relation relation, RuleId broken_rule, const char *subject,
                       Place place, const char *what, const Type *old, const Type *new);

#define DIFFER_ADD(differ, rule, subject, place, ...)                                              \
    findings_add((differ)->out, rule, (differ)->new, subject, place, __VA_ARGS__)

/* types.c */
guint differ_pair_hash(const void *data);
gboolean differ_pair_equal(const void *left, const void *right);
Relation relate_values(Differ *differ, const Type *old, const Type *new, const Step *step);
Relation relate_functions(Differ *differ, const Type *old, const Type *new, bool is_callback,
                          const Step *step);
/* Compares the records that were met behind pointers, and those behind theirs. */
void relate_pointed_to(Differ *differ);

/* records.c */
Relation compare_records(Differ *differ, const Type *old, const Type *new, const Step *step);

/* symbols.c */
void compare_symbols(Differ *differ, bool with_types);

/* constants.c */
void compare_constants(Differ *differ);
