/* Compares two releases. Each kind of evidence answers what it can: the libraries say what is
 * exported, and the headers what is public and what its types are. */
#pragma once

#include "diff/diff.h"

/* As diff_models, and gives the comparison the verdict of what was compared: never CHANGE_UNKNOWN,
 * which depends on waivers. */
void diff_releases(Comparison *comparison, const Strings *unread, const GPtrArray *pad_faults,
                   const DiffPolicy *policy, Ledger *ledger, Findings *out);
