/* The folders of a project that hold copies of other projects. */
#pragma once

#include "plan/project.h"

/* The outermost such folder that holds the file, or NULL. */
const char *bundled_folder_of(const Project *project, const char *path);
