/* A fragment is a file that code includes, and that its name does not show to be code: table.def,
 * or a header in a hidden folder. */
#pragma once

#include "buildtree/workspace.h"
#include "plan/inventory.h"

/* Adds those of `files` that may hold a pad, in their own text or in a fragment's, in order. */
bool scan_with_fragments(Workspace *workspace, const Inventory *inventory, const Strings *exclude,
                         const Strings *files, Strings *out, GError **error);
