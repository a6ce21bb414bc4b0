/* Asks the git program about a checkout. Nothing in the checkout is written. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

/* The top of the checkout that holds the folder. */
const char *git_top(const char *folder, GError **error);

/* The full id of a tag, branch or commit. */
const char *git_resolve(const char *top, const char *revision, GError **error);

/* Whether the clone is too shallow to show the way from that commit to HEAD. */
bool git_lacks_history(const char *top, const char *commit);

/* Adds the files that git neither tracks nor ignores. */
void git_add_untracked(const char *top, Strings *paths);

/* Whether git tracks the file, or anything in the folder. */
bool git_tracks(const char *path);

typedef struct {
    const char *id, *parent; /* interned; the first parent, or NULL */
    const char *subject;
    Strings *paths; /* what it changed against its first parent; NULL for a starting point */
    bool is_merge;
} GitCommit;

/* The GitCommit list from `commit` to HEAD by first parents, oldest first. Where that line does not
 * pass through `commit`, it begins with the commit that it starts from. */
GPtrArray *git_log(Arena *arena, const char *top, const char *commit, GError **error);
/* The commits that a merge has brought, but for other merges, oldest first; or NULL. */
GPtrArray *git_merged(Arena *arena, const char *top, const GitCommit *merge);
