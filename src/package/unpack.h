/* Package files. A package is data: only its headers, libraries, debug files and .pc files are
 * written, all of them below one folder, and none as a program. */
#pragma once

#include "base/list.h"

/* By its name: .deb, .rpm, .conda, .tar and its compressed forms. */
bool path_is_package(const char *path);

bool packages_unpack(const Strings *paths, const char *folder, GError **error);
