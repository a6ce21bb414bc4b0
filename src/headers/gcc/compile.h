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

/* Compiles the unit with its functions. Where that fails, it sets the error, and also returns all
 * that the compiler has said, if it has run. */
char *unit_complaints(const Unit *unit, GError **error);

/* C expressions for objects of the model's types from `first_type` on, by Type. A member with no
 * name has its parent's, since its members are reached through that. */
GHashTable *objects_of_types(const Model *model, guint first_type);

/* Appends an #undef for each member name: a macro of the same name would spoil a probe. */
void append_member_undefs(GString *probes, const Model *model, guint first_type);

/* A record from clang's own headers, or a typedef of one: gcc gives it another tag and members. */
bool is_compilers_own(const Type *type);
