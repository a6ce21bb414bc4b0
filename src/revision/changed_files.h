/* The tracked files that differ between a commit and the working files. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

/* Paths are absolute. */
typedef struct {
    const char *path;  /* in the commit, or today's where the commit lacks it */
    const char *copy;  /* the commit's, checked out elsewhere; NULL where it has none, or is lost */
    const char *moved; /* today's path, where the file was renamed; else NULL */
    const char *loss;  /* why git cannot give the commit's, and what to do; or NULL */
    bool is_link;      /* in the commit */
} ChangedFile;

/* The ChangedFile list, in submodules too. The copies live as long as the arena. */
GPtrArray *changed_files_list(Arena *arena, const char *top, const char *commit, GError **error);
