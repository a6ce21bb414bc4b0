/* Questions about where a type's bytes lie. */
#pragma once

#include "model/model.h"

/* The first difference in size or in a member's name, place or size, in words that give a's
 * figure first; NULL when there is none. Nested records count; what pointers lead to does not. */
char *layout_difference(const Type *a, const Type *b);
bool layout_equal(const Type *a, const Type *b);

/* Whether two alignments from models like this one are known to differ. In a binary a record's is
 * inferred unless an attribute set it, and a difference between two guesses proves nothing. */
bool layout_aligns_surely_differ(const Model *model, const Type *a, const Type *b);
/* clang states a record's attribute even below its members' alignment, where it holds only if the
 * record is packed. This is that figure, or else the type's alignment. */
uint32_t layout_align_if_packed(const Type *type);

/* How many bytes smaller the struct would be with its members sorted by alignment. */
uint64_t layout_reorder_saving(const Type *type);
