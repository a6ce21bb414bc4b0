/* Takes what a job asks for out of one parsed unit. */
#pragma once

#include "headers/request.h"
#include "clang/unit.h"

/* Parses, and clamps the pads that have overflowed so that they no longer count as errors.
 * Returns the PadSite list, which lives as long as the parse. `asserting` has the real paths whose
 * function bodies may assert a size. */
GPtrArray *unit_parse_pads(const HeaderJob *job, Unit *unit, GHashTable *asserting, GError **error);

/* Whether pads count in the file, for a unit of the project's own. */
bool job_covers_file(const HeaderJob *job, const Setting *setting, const char *path);

/* Adds to a table for sized_names_find. */
bool unit_find_sized_names(const HeaderJob *job, const Unit *unit, GHashTable *names);

/* `reading` is any of the unit's. */
bool unit_read(const HeaderJob *job, const Reading *reading, Unit *unit, const GPtrArray *sites,
               GError **error);
