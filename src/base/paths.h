/* Path arithmetic. Every string returned is interned. */
#pragma once

#include "base/list.h"

/* `path` made absolute from `folder` (the current one when NULL), without . and .. parts. */
const char *path_from(const char *folder, const char *path);
/* The path with links resolved: a file's identity. A missing file keeps its absolute path. */
const char *path_real(const char *path);
const char *path_folder(const char *path);
/* Points into `path`. */
const char *path_name(const char *path);
/* The part of `path` below `folder` ("" for the folder itself), or NULL. Points into `path`. */
const char *path_below(const char *path, const char *folder);
/* The same for the first of `folders` that holds the path. */
const char *path_below_any(const char *path, const Strings *folders);
/* The way from `folder` to `path`, with .. parts where it leads up; "." for the folder itself. */
const char *path_relative(const char *path, const char *folder);
/* The deepest folder that holds both. */
const char *path_common(const char *folder, const char *path);

bool path_is_file(const char *path);
bool path_is_folder(const char *path);
bool folder_has(const char *folder, const char *name);

/* Whether a shell pattern matches the end of the path, or of one of its folders, from a slash
 * on: "op/op.h", "*_internal.h" and "third_party" match at any depth. */
bool path_matches(const char *path, const char *pattern);
bool path_matches_any(const char *path, const Strings *patterns);
