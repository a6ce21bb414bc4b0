/* What a Makefile's install rules would copy, and where to. */
#pragma once

#include "buildtree/twin.h"

bool dry_install(const Twin *twin, const char *folder, const char *goal, Description *description,
                 GError **error);

/* For a step of the install that cannot be followed: takes the header, or all those of the folder.
 */
void install_add_mentioned(const Twin *twin, const char *path, Description *description);
