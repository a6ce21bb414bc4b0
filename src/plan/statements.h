/* Splits a C file at its semicolons and braces, without preprocessing. A block counts as code only
 * where that is certain. */
#pragma once

#include "base/source.h"

typedef struct {
    Slice text;
    char end; /* ; { or }, or c where a block of code follows */
} Statement;

/* An array of Statement. A block of code is one, with the end C. */
GArray *statements_of(const Source *source);
