/* The constructs that gcc and clang lay out differently. Each function names the one that it
 * finds, or returns NULL; there are none where the project is built by clang. */
#pragma once

#include "headers/gcc/dialect.h"
#include "clang/unit.h"

const char *dispute_in_definition(const Unit *unit, Dialect dialect, CXCursor definition);
const char *dispute_in_field(const Unit *unit, CXCursor field);
const char *dispute_in_typedef(const Unit *unit, Dialect dialect, CXCursor declaration,
                               const char *name);
const char *dispute_in_sizeof(const Unit *unit, CXCursor expression);
const char *dispute_in_scalar(const Unit *unit, const Type *scalar);
/* For a class that is complete. */
const char *dispute_in_class(const Unit *unit, const Type *record);
const char *dispute_in_vector(const Unit *unit);
const char *dispute_in_atomic(const Unit *unit, const Type *atomic, CXType written);
