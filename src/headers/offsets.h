/* The offsets of a record's fields. */
#pragma once

#include "headers/gcc/dialect.h"

/* In bits, one for each of `fields`, which are the record's cursors. `costs` is a cursor table
 * that remembers, for one parse, what an offset in each record costs libclang. */
uint64_t *field_offsets(const Unit *unit, const Dialect *dialect, GHashTable *costs,
                        CXCursor record, const GArray *fields);
