/* The flags that a client of a release compiles with: from its .pc files, and from where its
 * headers lie. */
#pragma once

#include "plan/project.h"

/* The include folders that let the release's headers find each other, best first. */
Strings *own_include_folders(const Project *project);

/* The macros that its .pc files set, and the flags of the packages that they require. */
Strings *package_flags(const Project *project, const Strings *own_folders);

/* Those of the include folders that are no part of a release of named headers. */
Strings *dependency_folders(const Project *project, const Flags *flags);
