/* How each target's psABI passes a value. */
#pragma once

#include "model/abi.h"
#include "model/type.h"

/* Where a struct or union goes as an argument or a result, in words. Two types of one size travel
 * alike exactly when the words are equal. `function` is NULL for an ordinary one. Interned. */
const char *record_passing(const Abi *abi, const Type *record, bool is_result,
                           const Type *function);

/* Whether a caller that expects no result is unharmed by one of this type. */
bool result_is_ignorable(const Abi *abi, const Type *result);

/* Types of one size may still differ in this. */
typedef enum {
    FORMAT_NONE, /* it holds no floating-point number */
    FORMAT_IEEE,
    FORMAT_EXTENDED, /* x87, or IBM's pair of doubles */
    FORMAT_DECIMAL,
    FORMAT_BRAIN,
} FloatFormat;

FloatFormat float_format(const Abi *abi, const Type *scalar);
