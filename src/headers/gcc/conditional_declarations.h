/* Declarations that gcc reads and libclang does not, or reads otherwise, because of a test of the
 * compiler. The text gives the suspects, and gcc is given a declaration that clashes with each. */
#pragma once

#include "headers/pads.h"
#include "headers/request.h"

/* Reports them as not checked. Without `interface`, only those that may hold a pad count. */
void report_conditional_declarations(const HeaderJob *job, const Unit *unit, bool interface,
                                     FileFilter wanted, const void *context);
