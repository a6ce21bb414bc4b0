/* Reads an array bound as "a budget less the size of a payload". */
#pragma once

#include "clang/translation.h"

/* One operand of the sum, in bytes of the array. */
typedef struct {
    CXCursor expression;
    uint64_t bytes;
    bool subtracted;
    bool is_size;   /* computed from a sizeof or an offsetof */
    bool is_sizeof; /* exactly one sizeof, in bytes */
    CXType operand; /* what it measures, where the expression is a template's; else invalid */
} Term;

/* An array of Term, or NULL when the bound is not a pad's. */
GArray *bound_terms(const Translation *parsed, CXCursor bound, uint64_t element_bytes);

bool is_std_array(CXType type);
/* That, or a std::aligned_storage. */
bool is_std_storage(CXType type);

/* A std::array, or any other instance whose only member is an array. */
typedef struct {
    CXType element;
    uint64_t length;
} ArrayClass;

bool array_class_of(CXType type, ArrayClass *array);

/* The bound of a member that is an array, directly or through typedefs; else the null cursor. The
 * outermost dimension is 0, and such a class has no other. */
CXCursor bound_of_member(CXCursor field, unsigned dimension);

/* Whether a sizeof term measures one named type or one object, and its type. */
bool term_operand_type(const Term *term, CXType *type);
/* Whether it is the size of a template's instance or of `T[4]`, whose type libclang does not give.
 */
bool term_measures_unnamed(const Term *term);

/* The text between a sizeof's brackets. */
char *term_operand_text(const Translation *parsed, const Term *term);

/* Looks through brackets, casts and enumeration constants. */
CXCursor expression_core(const Translation *parsed, CXCursor expression);
/* Whether it holds a sizeof or an offsetof. */
bool expression_has_size(const Translation *parsed, CXCursor expression);
/* The first of those, or the null cursor. */
CXCursor expression_first_size(const Translation *parsed, CXCursor expression);
/* Adds a Term for each operand of the sum. */
void terms_add_sum(const Translation *parsed, CXCursor sum, bool subtracted, GArray *terms);
/* Whether more is subtracted than added. */
bool terms_overflow(const GArray *terms);
