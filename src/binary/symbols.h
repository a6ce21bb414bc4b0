/* What an ELF file exports. */
#pragma once

#include "binary/elf_file.h"
#include "model/model.h"

typedef struct {
    Symbol *symbol;
    uint64_t address; /* of a thread-local object, its offset */
    bool has_address; /* false for a common symbol */
    bool indirect;    /* an IFUNC: the address is its resolver's */
    bool linked;      /* not of an object file */
} Export;

/* Adds the symbols, the version names and the SONAME to the model, and an Export for each symbol
 * to `exports`. A file with no dynamic symbol table exports its global symbols. */
bool symbols_read(const ElfImage *image, Model *model, GArray *exports, GError **error);
