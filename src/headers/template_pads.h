/* Finds the pads that templates assert, one for each instance that the unit makes:
 *
 *     template <class T, size_t N> struct InPlace { ... static_assert(sizeof(T) <= N); ... };
 *     template <class T> void Any::emplace() { static_assert(sizeof(T) <= sizeof(storage)); }
 *
 * An instantiated function has a body of its own, in which the compiler has chosen the branches and
 * computed the values. For a class, the template's assertion is evaluated with the instance's
 * arguments. */
#pragma once

#include "headers/assertions.h"
#include "headers/instances.h"
#include "headers/pads.h"

/* An array of PadSite, whose terms are the caller's. `assertions` (Assertion) are those that have a
 * value only in an instance. */
GArray *template_pads_find(const Translation *parsed, const GArray *instances,
                           const GArray *assertions, FileFilter *wanted);

/* Gives the terms of an instance's array the types that they measure. */
void template_name_operands(const Translation *parsed, CXCursor field, GArray *terms);

/* An array of Term for an instance's array whose length is a parameter with a default that
 * subtracts a size, as in `size_t N = 64 - sizeof(T)`; else NULL. */
GArray *template_default_terms(const Translation *parsed, CXCursor field);
