/* Finds the pads that depend on a generated macro which seems to describe the host, and which
 * cannot be recomputed for the target. */
#pragma once

#include "headers/pads.h"
#include "clang/unit.h"

/* Parses again with other values for such macros, and gives each PadSite whose figures change a
 * reason to be unknown. `settled` has patterns of the macros to leave alone, or is NULL. */
void doubt_host_facts(const Unit *unit, const GPtrArray *sites, const Strings *settled,
                      FileFilter *wanted);
