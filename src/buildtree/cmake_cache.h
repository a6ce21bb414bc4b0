/* What a tree's CMakeCache.txt says. */
#pragma once

#include "buildtree/twin.h"

#define CMAKE_CACHE_FILE "CMakeCache.txt"

char *cmake_cache_read(const char *folder, GError **error);
/* The line NAME:TYPE=VALUE; or NULL. */
const char *cmake_entry(const char *cache, const char *name);
/* Gives "" for a name that the cache lacks. */
const char *cmake_cached(const char *cache, const char *name);
char *cmake_program(const char *cache);
/* The argument -DNAME=VALUE. */
char *cmake_setting(const char *name, const char *value);

/* The command that configures the twin's sources in `folder`, with the tree's generator. */
Strings *cmake_command(const Twin *twin, const char *cache, const char *folder);
