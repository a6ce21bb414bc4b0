/* What to make of a header that does not parse alone. */
#pragma once

#include "headers/request.h"
#include "clang/unit.h"

/* Why no C client on this target can include it, as a clause; NULL where one should be able to. */
const char *failure_excuse(const HeaderJob *job, const Unit *unit, const char *header);

/* For a unit that was read as C: whether it surely is C++, and whether that is worth a try. */
bool failure_shows_cxx(const Unit *unit);
bool failure_may_be_cxx(const Unit *unit);

/* For one that was read as C++: the -std= flag that its errors suggest, or NULL. */
const char *failure_standard(const Unit *unit);

#define LEAD_FILE "/abicheck/lead.h"

/* What is read before a header that is not self-contained. */
typedef struct {
    GString *text;    /* macros and standard headers */
    Strings *headers; /* after those */
} Lead;

/* Adds what the header seems to need first: an umbrella or a macro that its #error names, the
 * headers that declare its unknown names, or the standard ones. `leaders` maps a file that was read
 * to the header that led to it, and NULL to the one that led to most. False when nothing new comes
 * to mind. */
bool failure_add_context(const HeaderJob *job, const Unit *unit, const Reading *reading,
                         GHashTable *leaders, const Lead *lead);

const char *failure_advice(const Unit *unit, const ParseError *error);

/* Whether the unit's first error is an #error. */
bool failure_is_request(const Unit *unit);
