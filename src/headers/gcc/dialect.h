/* Pragmas and attributes that change layouts for only one of gcc and clang. Their reach is not in
 * the syntax tree, so they count for the whole unit. */
#pragma once

#include "clang/unit.h"

/* Each names a construct that the unit holds, or is NULL. */
typedef struct {
    const char *of_gcc;           /* libclang ignored it */
    const char *of_clang;         /* it leaves an attribute on the records that it reaches */
    const char *packing_macros;   /* a pattern for those that expand to #pragma pack */
    bool packs_all, ms_bitfields; /* by a flag */
} Dialect;

Dialect dialect_of(const Unit *unit);
