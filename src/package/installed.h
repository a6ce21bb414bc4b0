/* Where this machine has the headers that a release needs and does not bring. */
#pragma once

#include "base/list.h"

/* The folders that every compiler searches: those of CPATH, C_INCLUDE_PATH and
 * CPLUS_INCLUDE_PATH, then the system's. */
Strings *installed_include_roots(void);

/* Adds the installed folders that a header's own would merge with, were it installed:
 * /usr/include/xcb for usr/include/xcb/xv.h. */
void installed_add_beside(const char *header, Strings *folders);

/* The one folder, up to two levels below those roots, that holds a header of this name; else NULL.
 * A package that is found through CMake has no .pc file to name its folder. */
const char *installed_find_folder(const char *name);
