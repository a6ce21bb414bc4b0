/* Compares two models of headers, or of one binary. Both models' interfaces must be settled. */
#pragma once

#include "diff/classes.h"

/* Adds the findings to `out` and to the comparison, and enters the exports in the ledger. `unread`
 * lists wrappers that the new side was not asked to read; `pad_faults` is what check_pads found in
 * the whole new release. */
void diff_models(Comparison *comparison, const Strings *unread, const GPtrArray *pad_faults,
                 const DiffPolicy *policy, Ledger *ledger, Findings *out);
