/* Relocations in MIPS objects, for which libdw 0.188 has no back end. */
#pragma once

#include "binary/elf_file.h"

/* Applies to `data` the relocations of the debug section that it came from. */
bool mips_relocate(const ElfImage *image, Elf_Scn *section, Elf_Data *data);
