/* What an ELF header says about the target. */
#pragma once

#include "binary/elf_file.h"

#include <stdint.h>

typedef struct {
    const char *target; /* as Debian's cross compilers spell it */
    uint32_t pointer_bytes;
    bool big_endian;
    /* DWARF records no natural alignment. It is the size, up to these limits. */
    uint32_t scalar_align_bytes, vector_align_bytes;
} Machine;

Machine machine_of(const ElfImage *image);
