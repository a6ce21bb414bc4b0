/* Tells several findings as one, for people: the changes of one type, and the entries that are
 * unchecked for one reason. */
#pragma once

#include "model/outcome.h"

/* The outcome's findings in their order, with each such set replaced by a Finding that sums it up.
 * They live in `arena`. */
GPtrArray *bundle_findings(Arena *arena, const Outcome *outcome);

/* The label of the details that tell a bundle's further findings. */
#define DETAIL_ALSO "also"
/* The label of the line that a contract settles an assumption with. */
#define DETAIL_SETTLE "to settle it"
