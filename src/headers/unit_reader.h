/* Takes what a job asks for out of one parsed unit. */
#pragma once

#include "headers/request.h"
#include "clang/unit.h"

/* Parses, and clamps the pads that have overflowed so that they no longer count as errors.
 * Returns the PadSite list, which lives as long as the parse. */
GPtrArray *unit_parse_pads(const HeaderJob *job, Unit *unit, GError **error);

/* `reading` is any of the unit's. */
bool unit_read(const HeaderJob *job, const Reading *reading, Unit *unit, const GPtrArray *sites,
               GError **error);
