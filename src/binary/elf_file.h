/* An ELF file or a static archive, opened and checked for damage. */
#pragma once

#include "base/arena.h"

#include <gelf.h>
#include <stdbool.h>

typedef struct {
    const char *name; /* the path, or "path(member)" */
    Elf *elf;
    GElf_Ehdr header;
    bool unrelocated; /* a MIPS object whose relocations libdw could not apply */
} ElfImage;

/* The file as it is on disk. It is closed when the arena is freed. */
ElfImage *elf_open(Arena *arena, const char *path, GError **error);

/* The ElfImage of a linked file, or of each object in the file with its relocations applied. */
GPtrArray *elf_open_all(Arena *arena, const char *path, GError **error);

/* Never NULL. */
const char *elf_section_name(const ElfImage *image, const GElf_Shdr *section);
/* The first section of this type that has contents, or NULL. */
Elf_Scn *elf_section_of_type(const ElfImage *image, GElf_Word type, GElf_Shdr *section);
bool elf_is_big_endian(const ElfImage *image);
bool elf_has_debug_info(const ElfImage *image);

bool fail_corrupt(GError **error, const char *name, const char *what);
/* The data of .debug_NAME or .zdebug_NAME, or NULL. */
Elf_Data *elf_debug_section(const ElfImage *image, const char *name);
