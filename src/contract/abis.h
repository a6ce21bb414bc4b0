/* Looks up the shipped table of ABIs. What it returns lives as long as the program. */
#pragma once

#include "model/abi.h"

/* Both give an ABI with no family and no target when the table has none that fits. */
const Abi *abi_of_triple(const char *triple);
const Abi *abi_of_elf(uint32_t machine, uint32_t flags, uint32_t pointer_bytes, bool big_endian);
