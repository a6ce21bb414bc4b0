/* What a tree's CMakeCache.txt says, and which of that the user has chosen. */
#pragma once

#include "buildtree/twin.h"

#define CMAKE_CACHE_FILE "CMakeCache.txt"

/* Gives "" for a name that the cache lacks. */
const char *cmake_cached(const char *cache, const char *name);
char *cmake_program(const char *cache);
/* The argument -DNAME=VALUE. */
char *cmake_setting(const char *name, const char *value);

/* As a BuildSystem's. */
bool cmake_configure_for_cross(Twin *twin, GError **error);
