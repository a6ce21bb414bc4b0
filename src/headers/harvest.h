/* Takes what a job asks for out of one parsed unit. */
#pragma once

#include "headers/reader.h"
#include "headers/unit.h"

/* Parses, and clamps the pads that have overflowed so that they no longer count as errors.
 * Returns the PadSite list, which lives as long as the parse. */
GPtrArray *harvest_parse(const HeaderJob *job, Unit *unit, GError **error);

/* `reading` is any of the unit's. */
bool harvest(const HeaderJob *job, const Reading *reading, Unit *unit, const GPtrArray *sites,
             GError **error);
