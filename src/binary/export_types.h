/* Gives each export its type, or the reason why the debug information has none. */
#pragma once

#include "binary/expander.h"
#include "binary/matcher.h"

/* `matches` has one entry for each Export. */
void exports_take_types(Expander *expander, const DebugInfo *info, const GArray *exports,
                        const Match *matches, bool with_places);
