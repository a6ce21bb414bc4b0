/* Finds the files that hold a binary's debug information. Only local files are looked at. */
#pragma once

#include "base/list.h"
#include "binary/elf_file.h"

/* Sets *found to the image itself, to its separate debug file, or to NULL; `looked` receives the
 * places tried. Fails when the only file found belongs to another build. */
bool locate_debug_file(Arena *arena, const ElfImage *image, const Strings *folders,
                       const ElfImage **found, Strings *looked, GError **error);

/* The file in which dwz put what several debug files share. */
const ElfImage *locate_alternate(Arena *arena, const ElfImage *debug, const char *name,
                                 const void *build_id, size_t build_id_bytes,
                                 const Strings *folders, GError **error);
