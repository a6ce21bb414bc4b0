/* What an ELF header says about the target. */
#pragma once

#include "binary/elf_file.h"
#include "model/abi.h"

#include <stdint.h>

typedef struct {
    const char *target; /* as Debian's cross compilers spell it */
    uint32_t pointer_bytes;
    bool big_endian;
    const Abi *abi;
} Machine;

Machine machine_of(const ElfImage *image);
