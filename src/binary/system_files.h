/* Whether a file that debug information names is the system's or the project's. */
#pragma once

#include "binary/die.h"
#include "model/visibility.h"

/* `path` is the file that declares `die`, or NULL. `visibility` may be NULL. */
bool file_is_of_system(const char *path, Dwarf_Die *die, const Visibility *visibility);
