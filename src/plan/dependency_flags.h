/* Finds the headers of dependencies that a release includes and that its .pc files do not lead to.
 */
#pragma once

#include "plan/project.h"

/* Adds -idirafter flags for the includes that none of the `known` folders has. */
void add_dependency_flags(const Project *project, const Strings *known, Strings *out);
