/* Applies the contract's waivers. `today` is YYYY-MM-DD. */
#pragma once

#include "model/outcome.h"
#include "model/waiver.h"

/* A waived finding becomes a note that carries the reason. Call it again after adding findings. */
void waivers_apply(Outcome *outcome, const GPtrArray *waivers, const char *today);

/* Warns of each waiver that has ended, or that this run could have used and did not. */
void waivers_report_unused(Outcome *outcome, const GPtrArray *waivers, const char *today);
