/* What an ELF file exports. */
#pragma once

#include "binary/elf_file.h"
#include "model/model.h"

typedef struct {
    Symbol *symbol;
    uint64_t address;
    bool has_address; /* false for thread-local objects and indirect functions */
} Export;

/* Adds the symbols, the version names and the SONAME to the model, and an Export for each symbol
 * to `exports`. A file with no dynamic symbol table exports its global symbols. */
bool symbols_read(const ElfImage *image, Model *model, GArray *exports, GError **error);
