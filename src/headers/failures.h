/* What to make of a header that does not parse alone. */
#pragma once

#include "headers/request.h"
#include "clang/unit.h"

/* Why no C client on this target can include it, as a clause; NULL where one should be able to. */
const char *failure_excuse(const Unit *unit, const char *header);

/* Adds to `before` what it seems to need first: an umbrella that its #error names, the headers that
 * declare its unknown names, or the standard ones. `leaders` maps a file that was read to the
 * header that led to it, and NULL to the one that led to most. False when nothing new comes to
 * mind. */
bool failure_add_context(const HeaderJob *job, const Unit *unit, const Reading *reading,
                         GHashTable *leaders, Strings *before);

const char *failure_advice(const Unit *unit, const ParseError *error);
