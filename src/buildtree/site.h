/* Where a build tree lies, and which files it has. */
#pragma once

#include "base/arena.h"
#include "base/list.h"
#include "buildtree/cross.h"
#include "buildtree/revision.h"

typedef struct {
    const char *build_folder, *source_folder; /* real */
    /* The other paths by which the build's own files know those two, each before the real one. */
    Strings *aliases;
    const Cross *cross;       /* what its twin is configured for; NULL for the tree's own machine */
    const Revision *revision; /* which sources its twin has; NULL for those on disk */
} Site;

/* The path within the build folder, or else within the source folder; NULL outside both. A contract
 * serves every build folder, so this is how it names a file. */
const char *site_relative(const Site *site, const char *path);

/* The folder of the source tree that stands for one of the build tree. */
const char *site_source_for(const Site *site, const char *build_folder);

/* Whether the folder, met in a walk, holds the products of another build. `site` may be NULL. */
bool site_is_other_build(const Site *site, const char *folder);

/* What the build may read: hidden files too, but no objects, other builds or caches. */
typedef struct {
    Strings *roots; /* of which none holds another */
    Strings *folders, *files, *links;
    Strings *repositories; /* the .git folders, which are not entered */
} SiteFiles;

/* `left_out` has patterns of names in the build folder. */
SiteFiles *site_list(Arena *arena, const Site *site, const char *const *left_out);

/* The same with the given files and folders from beside the tree. A folder that is too large to be
 * a part of the project is left out. */
SiteFiles *site_files_with(Arena *arena, const Site *site, const SiteFiles *files,
                           const Strings *neighbours);
