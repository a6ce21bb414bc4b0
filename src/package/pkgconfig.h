/* The static link line of a pkg-config file. */
#pragma once

#include "base/arena.h"
#include "model/dependency.h"

/* The file, the packages that it requires, and each library on their Libs and Libs.private lines,
 * as Loaded. A library has its flag as its name ("-lz") and its file name as its soname. */
GPtrArray *pkgconfig_closure(Arena *arena, const char *path, const char *sysroot, GError **error);

/* The file's Version, or NULL. */
const char *pkgconfig_version(const char *path);
