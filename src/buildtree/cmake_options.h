/* Finds out which options the user gave a CMake tree. */
#pragma once

#include "buildtree/cmake_trials.h"

/* Adds them as -D options. Returns a folder that is configured afresh with them, for the host. */
const char *cmake_add_users_options(Trials *trials, Strings *out);
