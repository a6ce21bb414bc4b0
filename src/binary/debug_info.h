/* A binary's DWARF, with one libdw handle for each thread: libdw caches units and line tables
 * without locks. The handles share the section data, so a DIE's address is the same in all. */
#pragma once

#include "base/list.h"
#include "base/parallel.h"
#include "binary/die.h"
#include "binary/elf_file.h"

typedef struct {
    const char *name;   /* the file that holds it */
    GPtrArray *handles; /* Dwarf */
    GPtrArray *units;   /* the address of each unit's top DIE */
    /* For each unit, the handle that has parsed its abbreviations, which are slow to parse again.
     */
    GPtrArray *readers;
    bool shares_cxx; /* C++ may have gone into the units that dwz made, which name no language */
} DebugInfo;

DebugInfo *debug_info_open(Arena *arena, const ElfImage *debug, const Strings *folders,
                           const Workers *workers, GError **error);
