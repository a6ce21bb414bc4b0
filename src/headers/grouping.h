/* Decides which headers one parse can serve without changing any answer. */
#pragma once

#include "headers/request.h"

/* Headers share a unit when they have the same flags and none defines a macro that another
 * defines or tests. Returns lists of Reading. */
GPtrArray *group_readings(Arena *arena, Sources *sources, const GPtrArray *readings);
