/* Copies a tree to another place, as if it had been configured there. */
#pragma once

#include "base/parallel.h"
#include "buildtree/site.h"
#include "buildtree/stamp.h"

/* One file or link of the copy. Its time of access is MIRROR_UNREAD until something reads it. */
typedef struct {
    Stamp stamp; /* of the original, at the time of copying; only its path is set for a link */
    struct timespec modified;
    struct timespec changed; /* the copy's, which shows a write that keeps the other time */
    bool is_link;
    bool leads_outside; /* what is read through it is not part of the copy */
    bool is_closed;     /* it leads nowhere, and only shows whether the build tries to follow it */
} Mirrored;

/* Gives a file the time of access MIRROR_UNREAD. */
bool file_set_unread(const char *path, struct timespec modified);
/* Gives the copy at that path its times. */
bool mirrored_set_unread(Mirrored *file, const char *copy);
/* Whether the copy, whose status is given, has not been written to. */
bool mirrored_is_unchanged(const Mirrored *file, const struct stat *status);

enum {
    MIRROR_UNREAD = 1
};

/* The copy of a path is that path with `prefix` before it. Returns a table from each original path
 * to its Mirrored. What lies beside the tree is closed, unless it is among those `opened` or that
 * list is NULL. */
GHashTable *mirror_make(Arena *arena, const char *prefix, const Site *site, const SiteFiles *files,
                        const Strings *opened, const Workers *workers, GError **error);

/* The text with the copy's paths, or NULL if it has none of the tree's. `moves` has pairs: a path
 * by which the text may know a folder of the tree, and the real one. */
GString *mirror_moved_text(const char *prefix, const Strings *moves, const char *text);
