/* Compiles a unit with the target's real compiler. */
#pragma once

#include "base/scratch.h"
#include "model/model.h"
#include "clang/unit.h"

/* Follows the declarator of each object that a probe defines. */
#define PROBE_OBJECT "__attribute__((__used__, __externally_visible__))"

/* Compiles the unit, then `probes`, into an object with debug information, and returns its path
 * below `scratch`. A missing compiler is an error that names its package. */
const char *unit_compile(const Unit *unit, const char *probes, const Scratch *scratch,
                         GError **error);

typedef enum {
    JUDGE_ASSERTIONS, /* it only parses */
    JUDGE_CALLS,      /* it makes code, as if no assertion were there */
} Judgement;

/* One error of the compiler's. */
typedef struct {
    Place place;
    const char *message;
} Refusal;

/* Compiles the unit with its functions, and returns the Refusal list, which lives as long as the
 * unit. Sets the error where the compiler is missing or fails, even if it names no place. */
const GPtrArray *unit_refusals(const Unit *unit, Judgement judgement, GError **error);

/* C expressions for objects of the model's types from `first_type` on, by Type. A member with no
 * name has its parent's, since its members are reached through that. */
GHashTable *objects_of_types(const Model *model, guint first_type);

/* Appends an #undef for each member name: a macro of the same name would spoil a probe. */
void append_member_undefs(GString *probes, const Model *model, guint first_type);

/* A record from clang's own headers, or a typedef of one: gcc gives it another tag and members. */
bool is_compilers_own(const Type *type);
