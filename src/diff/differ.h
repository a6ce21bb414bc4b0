/* What the parts of a comparison share. */
#pragma once

#include "diff/classes.h"
#include "diff/relation.h"

/* A step on the way from the interface to a type. */
typedef struct Step {
    const struct Step *before;
    const char *name;   /* a symbol, a type or a member; NULL for a parameter or the result */
    uint32_t parameter; /* from 1; 0 for the result */
} Step;

typedef struct {
    Comparison *comparison;
    const DiffPolicy *policy;
    const Model *old, *new;
    Findings *out;
    Ledger *ledger;
    Arena *arena;
    bool same_evidence;
    bool both_detailed;                 /* and neither is a baseline of format 1 */
    GHashTable *flows;                  /* old record -> Flow bits; made on first use */
    Finding *no_types, *mixed_evidence; /* say what the two sides cannot show; or NULL */
    GHashTable *pairs;                  /* (old, new) -> what their comparison gave */
    GPtrArray *pointed_to;              /* pairs of records still to compare */
    GHashTable *matched;  /* Type, of either side: has been compared with a counterpart */
    GHashTable *kept;     /* the new symbols that stand for an old one */
    GHashTable *affected; /* Finding -> the names of what else it breaks */
    GHashTable *enums;    /* old enum -> the new one in its place */
    GHashTable *old_names, *new_names; /* reference -> Type */
    GHashTable *pads;                  /* old wrapper Type -> Pad */
    GHashTable *enclosed;          /* old payload Types that are used only inside their wrappers */
    GHashTable *public_enums;      /* of either side: declared, or reached from the interface */
    GHashTable *causes;            /* old wrapper Type -> the finding on its pad */
    GHashTable *vtable_causes;     /* old class -> the finding on its vtable, or on a base's */
    struct Successors *successors; /* made on first use; see diff/successors.h */
} Differ;

const Step *step_to(Differ *differ, const Step *before, const char *name, uint32_t parameter);
void differ_add_path(Differ *differ, Finding *finding, const Step *step);
void differ_affects(Differ *differ, Finding *cause, const char *name);
/* Enters a type that cannot be compared in the ledger. */
void differ_refuse_type(Differ *differ, const char *name, const char *reason);

/* Whether the alignment is known to have changed. One that only seems to is reported here. */
bool differ_align_changed(Differ *differ, const char *name, const Type *old, const Type *new);

bool differ_is_told(const Differ *differ, Convention convention, const char *name,
                    const char *member);

/* A relation of one mismatch; with figures, it is a break. */
Relation differ_judge(Differ *differ, Level level, How how);
Relation differ_recounted(Differ *differ, How how, uint64_t old, uint64_t new);

Finding *differ_add(Differ *differ, Place place, Difference difference);

/* Reports each of the relation's mismatches as a change of what `about` names, from the type `old`
 * to `new`. A break takes the rule in `about`, and any other the rule of its level. Returns the
 * first break, or NULL. */
Finding *differ_report(Differ *differ, Relation relation, Difference about, Place place,
                       const Type *old, const Type *new);

/* types.c */
guint differ_pair_hash(const void *data);
gboolean differ_pair_equal(const void *left, const void *right);
Relation relate_values(Differ *differ, const Type *old, const Type *new, const Step *step);
/* For two records of one size that are passed by value. */
Relation relate_registers(Differ *differ, const Type *old, const Type *new, bool is_result,
                          const Type *function, const Step *step);
/* Compares the records that were met behind pointers, and those behind theirs. */
void relate_pointed_to(Differ *differ);

/* functions.c */
Relation relate_functions(Differ *differ, const Type *old, const Type *new, bool is_callback,
                          const Step *step);

Relation relate_parameter_names(Differ *differ, const Type *old, const Type *new,
                                const char *old_names, const char *new_names);

/* records.c */
Relation compare_records(Differ *differ, const Type *old, const Type *new, const Step *step);

/* vtables.c */
/* Returns the first break. */
Finding *compare_vtables(Differ *differ, const char *name, const Type *old, const Type *new,
                         const Step *step);
/* Whether the classes explain why what the compiler made for them has another size. */
bool classes_explain_size(const char *symbol, const Type *old, const Type *new);

/* symbols.c */
void compare_symbols(Differ *differ, bool with_types);
/* Call it last: what only internal exports reach is an assumption. */
void compare_internal_symbols(Differ *differ, bool with_types);

/* constants.c */
void compare_constants(Differ *differ);
/* definitions.c */
void compare_definitions(Differ *differ);
