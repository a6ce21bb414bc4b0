/* Reads a pad whose member gives only the payload, and leaves the subtraction to a template:
 *
 *     template <size_t Used> struct Tail { char pad[Used < 64 ? 64 - Used : 1]; };
 *     template <class T>
 *     using PadFor = std::array<char, std::max<size_t>(64, sizeof(T)) - sizeof(T)>;
 *
 * An instance keeps no trace of the sizeof, so the budget is taken from the template, and the
 * payload from the member's argument. */
#pragma once

#include "clang/translation.h"

/* An array of Term, or NULL. `written` is an ArrayClass or an alias template's array: the member's
 * type, or that of its elements. */
GArray *template_length_terms(const Translation *parsed, CXCursor field, CXType written);
