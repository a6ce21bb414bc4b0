/* Finds the expression that gives an array member its length. */
#pragma once

#include "clang/libclang.h"

bool is_std_array(CXType type);

/* A std::array, or any other instance whose only member is an array. */
typedef struct {
    CXType element;
    uint64_t length;
} ArrayClass;

bool array_class_of(CXType type, ArrayClass *array);
/* Whether it is such a class, an array with a length, or a std::aligned_storage. */
bool is_storage_type(CXType type);

/* The bound of a member that is an array, directly or through typedefs; else the null cursor. The
 * outermost dimension is 0, and such a class has no other. */
CXCursor bound_of_member(CXCursor field, unsigned dimension);
/* The argument in the declaration, or in its typedefs, that gives such a class this length. */
CXCursor bound_of_array_class(CXCursor declaration, uint64_t length);
