/* Finds the sizes that a declaration asserts at compile time: with _Static_assert, or with an array
 * bound, a bit-field's width or a division that is invalid unless the size is right. */
#pragma once

#include "clang/translation.h"

/* `payload <= budget`, however it was written. */
typedef struct {
    CXCursor holder;          /* the declaration that states it */
    CXCursor condition;       /* all of its expression */
    CXCursor payload, budget; /* the payload is null where the budget is their difference */
    bool strict;              /* the payload must be smaller */
    bool exact;               /* they must be equal */
    bool holds;
    bool in_template; /* it has a value only in each instance */
} Assertion;

/* Adds an Assertion for each comparison with a size that the declaration, or any in it, demands. */
void assertions_find(const Translation *parsed, CXCursor declaration, GArray *out);
/* The same for a declaration in a class template, by the values that it has in one instance. A
 * comparison is left out if it, or whether it is demanded, has no known value there. */
void assertions_find_for(const Translation *parsed, CXCursor declaration, CXCursor instance,
                         GArray *out);
