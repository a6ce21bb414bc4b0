/* What a pkg-config file gives together with those that it requires. */
#pragma once

#include "base/arena.h"
#include "model/dependency.h"

/* The file, the packages that it requires, and each library on their Libs and Libs.private lines,
 * as Loaded. A library has its flag as its name ("-lz") and its file name as its soname. */
GPtrArray *pkgconfig_closure(Arena *arena, const char *path, const char *sysroot, GError **error);

/* The file's Version, or NULL. */
const char *pkgconfig_version(const char *path);

/* Adds the -I and -D flags of the file and of those that it requires, each as one word. A package
 * is data, so no other flag is taken. A folder is looked for in the `roots` that hold the file, and
 * in the place to which a required package was unpacked. */
void pkgconfig_add_cflags(const char *path, const Strings *roots, Strings *out);

/* Adds the include folders of every installed package, and for each the file that names it. */
void pkgconfig_list_folders(Strings *folders, Strings *files);
