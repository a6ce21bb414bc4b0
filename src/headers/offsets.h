/* The offsets of a record's fields. */
#pragma once

#include "headers/import.h"

/* In bits, one for each of `fields`, which are the record's cursors. */
uint64_t *field_offsets(Importer *importer, CXCursor record, const GArray *fields);
