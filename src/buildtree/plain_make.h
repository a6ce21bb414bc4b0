/* Handwritten Makefiles, whose commands only a dry run of make can show. */
#pragma once

#include "buildtree/twin.h"

/* Adds the commands and the steps of the folder's Makefile, and of those that it runs. Sets the
 * description's gap where make fails, or compiles nothing. */
bool plain_make_describe(Twin *twin, const char *folder, Description *description, GError **error);
