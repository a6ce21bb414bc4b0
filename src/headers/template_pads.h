/* Finds the pads that templates assert, one for each instance that the unit makes:
 *
 *     template <class T, size_t N> struct InPlace { ... static_assert(sizeof(T) <= N); ... };
 *     template <class T> void Any::emplace() { static_assert(sizeof(T) <= sizeof(storage)); }
 *
 * libclang lists no instances, so they are found by their uses: in the project's code first, and
 * then in the instances that were found. An instantiated function has a body of its own, in which
 * the compiler has chosen the branches and computed the values. For a class, the template's
 * assertion is evaluated with the instance's arguments. */
#pragma once

#include "headers/assertions.h"
#include "headers/pads.h"

/* An array of PadSite, whose terms are the caller's. `assertions` (Assertion) are those that have a
 * value only in an instance. */
GArray *template_pads_find(const Translation *parsed, const GArray *assertions, FileFilter *wanted);
