/* Splits a C file at its semicolons and braces, without preprocessing. A block counts as code only
 * where that is certain. */
#pragma once

#include "base/source.h"

typedef struct {
    Slice text;
    char end; /* the ; { or } after it; 'c' where code follows, and 'C' for that code */
} Statement;

/* An array of Statement. A whole block of code is a single one. */
GArray *statements_of(const Source *source);
