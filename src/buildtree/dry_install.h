/* What a Makefile's install rules would copy, and where to. */
#pragma once

#include "buildtree/twin.h"

bool dry_install(const Twin *twin, const char *folder, const char *goal, Description *description,
                 GError **error);
