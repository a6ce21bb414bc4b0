/* Asks a build system about a tree, or remembers what it has said before. */
#pragma once

#include "buildtree/system.h"

typedef struct Inquiry Inquiry;

/* `cache_folder` may be NULL. */
Inquiry *inquiry_new(Arena *arena, const BuildSystem *system, const Site *site,
                     const SiteFiles *files, const Workers *workers, const char *cache_folder);

/* The build as it is once the steps of these names have run. Each call names those of the last one
 * too, and may change the description that that one gave. */
const Description *inquiry_ask(Inquiry *inquiry, const Strings *steps, GError **error);

/* What is made after those steps, as PRODUCTS_TYPE: the objects of `sources`, or for NULL the
 * libraries. `is_as_today` says that the site's revision needs no configure of its own. */
GVariant *inquiry_make(Inquiry *inquiry, const Strings *steps, const Strings *sources,
                       bool is_as_today, GError **error);

/* Removes the twin. A later question makes a new one. */
void inquiry_end(Inquiry *inquiry);
