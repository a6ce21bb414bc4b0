/* `cp -R` gives each file the time at which it came to it, so that make takes some of them for
 * stale. Where the original is still there, it knows their true order. */
#pragma once

#include "buildtree/mirror.h"

/* Gives the original's time to the files that are as they were copied, and adds those to `changed`.
 * Both lists hold Mirrored. */
void copied_times_restore(const Site *site, const GPtrArray *files, GPtrArray *changed);
