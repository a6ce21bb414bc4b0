/* Finds out which options the user gave a CMake tree. */
#pragma once

#include "buildtree/twin.h"

/* Adds them as -D options. Returns a folder that is configured afresh with them, for the host. */
const char *cmake_add_users_options(const Twin *twin, const char *cache, Strings *out,
                                    GError **error);
