/* Guesses what must be read before a header that is not self-contained. */
#pragma once

#include "headers/request.h"
#include "clang/unit.h"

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
