/* Looks into constant expressions, through the constants and functions that they name. */
#pragma once

#include "clang/translation.h"

enum {
    DEEPEST_EXPRESSION = 512
};

/* Looks through brackets, casts and the names of constants. */
CXCursor expression_core(const Translation *parsed, CXCursor expression);
/* 0 where it has none. */
uint64_t expression_value(CXCursor expression);
/* Whether it has a value that is negative, or would be if size_t had a sign. */
bool expression_is_negative(const Translation *parsed, CXCursor expression);

bool expression_is_conditional(CXCursor expression);
bool expression_is_sizeof(const Translation *parsed, CXCursor expression);
/* The member of an offsetof by hand, `(size_t)&((T *)0)->member`; else the null cursor. */
CXCursor expression_addressed_member(CXCursor expression);
/* Whether it holds a sizeof or an offsetof. */
bool expression_has_size(const Translation *parsed, CXCursor expression);
/* The first of those, or the null cursor. */
CXCursor expression_first_size(const Translation *parsed, CXCursor expression);
/* The two values of a conditional, or of a call of a max or a min. A conditional's chosen one is
 * first. */
bool expression_arms(const Translation *parsed, CXCursor choice, CXCursor arms[2]);
