/* Small ELF files made in memory, for what libdw takes in no other form. */
#pragma once

#include "base/lexer.h"
#include "binary/elf_file.h"

typedef struct {
    const char *name;
    Slice bytes;
} MadeSection;

/* The bytes of a file for the machine of `like`. `sections` holds MadeSection. */
GByteArray *elf_make(const ElfImage *like, const GArray *sections);
