/* Asks pahole about an object file. */
#pragma once

#include "base/list.h"

/* What pahole says, as a table from a key to a uint64_t:
 *
 *   STRUCT                  its size in bytes
 *   STRUCT MEMBER offset    in bits, for a bit-field of the record that is the struct's one member
 *   STRUCT MEMBER width     likewise
 */
GHashTable *pahole_figures(const char *object, GError **error);
