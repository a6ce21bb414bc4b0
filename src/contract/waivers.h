/* Applies the contract's waivers. */
#pragma once

#include "model/outcome.h"
#include "model/waiver.h"

/* A waived finding becomes a note that carries the reason. `today` is YYYY-MM-DD. */
void apply_waivers(Outcome *outcome, const GPtrArray *waivers, const char *today);
