/* Asks the git program about a checkout. Nothing in the checkout is written. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

/* The top of the checkout that holds the folder. */
const char *git_top(const char *folder, GError **error);

/* The full id of a tag, branch or commit. */
const char *git_resolve(const char *top, const char *revision, GError **error);

/* A tracked file that differs between a commit and the working files. Paths are absolute. */
typedef struct {
    const char *path;  /* in the commit, or today's where the commit lacks it */
    const char *text;  /* in the commit; NULL where it lacks the file */
    const char *moved; /* today's path, where the file was renamed; else NULL */
    bool is_link;      /* its text is where it led */
} GitFile;

/* Adds a GitFile for each such file, in submodules too. Files that are no text are left out. */
bool git_add_files(Arena *arena, const char *top, const char *commit, GPtrArray *out,
                   GError **error);

/* Adds the files that git neither tracks nor ignores. */
void git_add_untracked(const char *top, Strings *paths);

/* Whether git tracks the file, or anything in the folder. */
bool git_tracks(const char *path);

typedef struct {
    const char *id, *subject;
    Strings *paths; /* what it changed against its first parent; NULL for a starting point */
} GitCommit;

/* The GitCommit list from `commit` to HEAD by first parents, oldest first. Where that line does not
 * pass through `commit`, it begins with the commit that it starts from. */
GPtrArray *git_log(Arena *arena, const char *top, const char *commit, GError **error);
