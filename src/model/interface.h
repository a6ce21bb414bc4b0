/* A model's interface in canonical form, which baselines store and diff compares. */
#pragma once

#include "model/model.h"

/* Sorts the symbols and constants, drops repeats, and merges the copies of a type that several
 * units brought. Each named type that the interface or a pad reaches gets a reference, which is
 * its C name where that is unique: "struct point", "size_t", "union {event.1}" for an anonymous
 * member, "struct node#2" for a second layout. They are listed in interface_types.
 *
 * A hidden type that is only pointed to becomes a declaration, as it is for clients. */
void interface_settle(Model *model);

/* Only sorts: for an interface that was settled before it was stored. */
void interface_sort(Model *model);

/* Each searches a model whose interface is sorted, and gives NULL where there is none. */
const Definition *model_definition(const Model *model, const char *name);
const Type *model_type(const Model *model, const char *reference);
const Constant *model_constant(const Model *model, const char *name);
