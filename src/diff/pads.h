/* Holds a release's pads against an earlier one's. */
#pragma once

#include "model/finding.h"

/* `unread` lists wrappers that the new side was not asked to read. `causes`, unless NULL, receives
 * the finding for each old wrapper Type whose pad changed. */
void diff_pads(const Model *old, const Model *new, const Strings *unread, GHashTable *causes,
               Findings *out);

/* Adds to a finding about a pad's room which members of its payload grew since `old`. */
void explain_growth(const Model *old, Finding *finding, Findings *out);

/* Adds to `out` those of `faults` that the new model brings. Headroom is not among them. */
void adopt_pad_faults(const Model *old, const Model *new, const GPtrArray *faults,
                      GHashTable *causes, Findings *out);
