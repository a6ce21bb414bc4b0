/* Decides which headers one parse can serve without changing any answer. */
#pragma once

#include "headers/request.h"

/* Headers share a unit when they have the same flags and none defines a macro that another
 * defines or tests. Returns lists of Reading. */
GPtrArray *group_readings(Arena *arena, Sources *sources, const GPtrArray *readings);

/* The first of `files`, a set of real paths, that the reading's header includes outside any
 * condition, at any depth; or NULL. */
const char *reading_leads_to(Sources *sources, const Reading *reading, GHashTable *files);
