/* A checkout's files as they were at a commit. `files` is that commit's ChangedFile list. */
#pragma once

#include "buildtree/workspace.h"
#include "revision/changed_files.h"

/* Whether the run has a tree with a build system, which can configure another revision. */
bool past_is_configured(const Workspace *today);

/* A workspace in `arena`, in which each such tree is the commit's own. */
Workspace *past_workspace(Arena *arena, const Workspace *today, const char *top, const char *commit,
                          const GPtrArray *files, GError **error);

/* One that borrows the trees and the generated files of `end`, which is today's or the revision's.
 */
Workspace *past_beside(Arena *arena, const Workspace *end, const char *top, const GPtrArray *files,
                       GError **error);

/* Whether any of such a workspace's trees had to be configured for the commit. */
bool past_builds_otherwise(const Workspace *past);
/* Whether a configure or a generator of the workspace's trees rests on the file. */
bool past_is_build_input(const Workspace *workspace, const char *path);

/* Whether a change to `path` can change one of these files (real paths): it is one, it is the
 * template of one, or it is a submodule with one. */
bool past_bears_on(const char *path, GHashTable *files);
