/* Finds the arrays that a type holds in any way. */
#pragma once

#include "clang/translation.h"

/* Whether the expression, a child of `holder`, is the length of an array that is spelled there. Any
 * other number, such as an initialiser or a template's argument, may well be negative. */
bool is_array_length(const Translation *parsed, CXCursor holder, CXCursor expression);

/* On a 32-bit target libclang takes a negative length for one of 4 GiB, which gcc refuses. Returns
 * the first cursor in the wanted files whose type holds such an array, or the null cursor. */
CXCursor find_wrapped_array(const Translation *parsed, FileFilter *wanted);
