/* A binary's DWARF, with one libdw handle for each thread: libdw caches units and line tables
 * without locks. The handles share the section data, so a DIE's address is the same in all. */
#pragma once

#include "base/list.h"
#include "base/parallel.h"
#include "binary/elf_file.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

typedef struct {
    const char *name;   /* the file that holds it */
    GPtrArray *handles; /* Dwarf */
    GPtrArray *units;   /* the address of each unit's top DIE */
    bool has_cxx;
} DebugInfo;

DebugInfo *debug_info_open(Arena *arena, const ElfImage *debug, const Strings *folders,
                           const Workers *workers, GError **error);

/* An attribute's value, also through DW_AT_specification and DW_AT_abstract_origin. */
const char *die_name(Dwarf_Die *die);
/* The linker's name for it, where that is not its own; else NULL. */
const char *die_label(Dwarf_Die *die);
bool die_flag(Dwarf_Die *die, unsigned attribute);
/* The entry that an optimised or link-time copy was made from; else the entry itself. */
Dwarf_Die die_origin(Dwarf_Die *die);
/* Leaves *value as it is when the DIE itself has no such constant. */
bool die_number(Dwarf_Die *die, unsigned attribute, uint64_t *value);
/* The file that declares it, interned; NULL when not recorded. */
const char *die_file(Dwarf_Die *die, GHashTable *cache);

/* Tell damage from an attribute that was never there. */
bool die_name_is_lost(Dwarf_Die *die);
bool die_file_is_lost(Dwarf_Die *die);
