/* Finds a member's bytes in another layout. */
#pragma once

#include "model/type.h"

/* Whether they have one place, one size and one kind of value. */
bool members_alike(const Member *a, const Member *b);
bool members_overlap(const Member *a, const Member *b);

/* What a member is made of, with offsets from the start of the record that holds it: the members
 * of a record, or the elements of an array short enough to stand for a few members. */
GArray *member_parts(const Member *whole);

/* Looks for the old member's bytes in a new member, or in what that is made of. */
bool member_find_inside(const Member *wanted, const Member *holder, Member *found);
/* The scalars in a member, as Member; NULL where it holds a union or very many. */
GArray *member_scalars(const Member *whole);
