/* Compares two releases. Both models' interfaces must be settled. */
#pragma once

#include "model/outcome.h"

/* Adds the findings, and fills in the comparison's verdict. `unread` lists wrappers that the new
 * side was not asked to read; `pad_faults` is what check_pads found in the whole new release. */
void diff_models(Comparison *comparison, const Strings *unread, const GPtrArray *pad_faults,
                 bool symbols_only, Findings *out);
