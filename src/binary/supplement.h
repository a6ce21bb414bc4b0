/* The shared debug files that dwz makes, in the forms that libdw 0.188 does not read by itself. */
#pragma once

#include "binary/elf_file.h"

/* libdw looks DW_FORM_ref_sup4 up in the wrong file. Spells it as GNU's older form of the same
 * size, in memory. False for abbreviations that are not valid. */
bool supplement_respell(Arena *arena, const ElfImage *image);

/* The name and the checksum that .debug_sup holds. False when the file has no such section. */
bool supplement_link(const ElfImage *image, const char **name, const void **checksum,
                     size_t *checksum_bytes);

/* libdw refuses a file of strings alone. Gives one that it takes; any other file as it is. */
const ElfImage *supplement_complete(Arena *arena, const ElfImage *image);
