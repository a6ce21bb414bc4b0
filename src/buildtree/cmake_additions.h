/* A project may add to a value that the user gave, and keep the result in the cache. What it has
 * added for the host need not hold for another target. */
#pragma once

#include "buildtree/cmake_trials.h"

/* Leaves only the user's part in each of the options that holds flags or a list. */
void options_drop_additions(Trials *trials, Strings *options);
