/* An aggregate taken apart into its scalars, as the psABIs see it. */
#pragma once

#include "model/abi.h"
#include "model/type.h"

/* No psABI here puts a larger aggregate in registers by its members. */
enum {
    LARGEST_BYTES = 128,
    MOST_LEAVES = 4096,
};

/* A scalar inside an aggregate. */
typedef struct {
    const Type *type;
    uint64_t offset_bytes, bytes;
    bool floating, vector, misaligned;
    unsigned opens, closes; /* how many records begin with it, and end with it */
} Leaf;

typedef struct {
    GArray *leaves;
    const Abi *abi;
    bool has_union, has_array;
    bool has_flexible, has_empty_array, has_empty_record, has_zero_width;
    bool has_atomic, has_misaligned_member;
    guint filler_count; /* how many of the leaves are unnamed bit-fields */
} Parts;

/* `parts` starts with an empty array and the ABI. */
void add_leaves(Parts *parts, const Type *outer, uint64_t offset_bytes);
const Leaf *leaf_at(const Parts *parts, guint index);

/* Types of one size may still differ in this. */
typedef enum {
    FORMAT_NONE, /* it holds no floating-point number */
    FORMAT_IEEE,
    FORMAT_EXTENDED, /* x87, or IBM's pair of doubles */
    FORMAT_DECIMAL,
    FORMAT_BRAIN,
} FloatFormat;

FloatFormat float_format(const Abi *abi, const Type *scalar);
