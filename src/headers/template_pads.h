/* Finds the pads of a class template that keeps one argument in the bytes that another gives:
 *
 *     template <class T, size_t N> struct InPlace { ... static_assert(sizeof(T) <= N); ... };
 *
 * libclang shows no instance's assertion, so each member of such a type stands for one. */
#pragma once

#include "headers/assertions.h"
#include "headers/pads.h"

/* An array of PadSite, whose terms are the caller's. It is empty for any other assertion. */
GArray *template_pads_find(const Assertion *assertion, CXCursor unit);
