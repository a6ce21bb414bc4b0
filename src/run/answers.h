/* Asks configure's questions about a dependency again, for another version of it. */
#pragma once

#include "run/versions.h"

/* `surveys` has one Survey for each version, of the same source. Sets in `macros` (MacroSetting)
 * what version `index` answers otherwise than its survey assumed, and returns whether any was. */
bool answer_again(Arena *arena, const Versions *versions, const Dependency *dependency,
                  const GPtrArray *surveys, guint index, GPtrArray *macros);
