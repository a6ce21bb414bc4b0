/* Readies an image's debug sections once, so that any number of libdw handles can share them. */
#pragma once

#include "base/parallel.h"
#include "binary/elf_file.h"

/* Inflates the sections that describe types and hides the rest from libdw, which would inflate
 * them all, for each handle. Changes the image in memory only. */
bool sections_prepare(Arena *arena, const ElfImage *image, const Workers *workers, GError **error);
