/* A checkout's files as they were at a commit, beside the configured tree of today. */
#pragma once

#include "buildtree/workspace.h"

/* A workspace in `arena` that shares the trees of `today`. */
Workspace *past_workspace(Arena *arena, const Workspace *today, const char *top, const char *commit,
                          GError **error);

/* Whether a change to `path` can change one of these files (real paths): it is one, it is the
 * template of one, or it is a submodule with one. */
bool past_bears_on(const char *path, GHashTable *files);
