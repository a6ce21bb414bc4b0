/* Chooses the files to parse for pads. The text filter is given what they include too: the headers
 * of dependencies for their macros, and fragments. A fragment is a file that code includes, and
 * that its name does not show to be code: table.def, or a header in a hidden folder. */
#pragma once

#include "plan/project.h"

/* Adds those of `files` that may hold a pad, in their own text or in a fragment's, in order. Fills
 * the project's `asserting`. Returns the filter, which lives as long as the project. */
const PadFilter *choose_candidates(const Project *project, const Strings *files, Strings *out,
                                   GError **error);

/* Fills the project's `asserting` from its headers and all that they include. */
bool find_asserting(const Project *project, GError **error);
