/* Reads an array bound as "a budget less the size of a payload". */
#pragma once

#include "headers/terms.h"

/* An array of Term, or NULL when the bound is not a pad's. */
GArray *bound_terms(const Translation *parsed, CXCursor bound, uint64_t element_bytes);
