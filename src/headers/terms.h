/* Reads a constant expression as a sum of bytes, some of which are sizes. */
#pragma once

#include "clang/translation.h"

/* One operand of a sum, in bytes of the array. */
typedef struct {
    CXCursor expression;
    uint64_t bytes;
    bool subtracted;
    bool is_size;   /* computed from a sizeof or an offsetof */
    bool is_sizeof; /* exactly one sizeof, in bytes */
    CXType operand; /* what it measures, where the expression is a template's; else invalid */
} Term;

/* Adds a Term for each operand of the sum. */
void terms_add_sum(const Translation *parsed, CXCursor sum, bool subtracted, GArray *terms);
/* The same for a number of elements. */
void terms_add_length(const Translation *parsed, CXCursor length, uint64_t element_bytes,
                      GArray *terms);
bool terms_subtract_size(const GArray *terms);
/* Whether more is subtracted than added. */
bool terms_overflow(const GArray *terms);

/* Whether a sizeof term measures one named type or one object, and its type. */
bool term_operand_type(const Term *term, CXType *type);
/* Whether it measures a template's instance or a `T[4]`, whose type libclang does not give. */
bool term_measures_unnamed(const Term *term);
