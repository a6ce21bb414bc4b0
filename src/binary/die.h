/* The attributes of one DIE, which is DWARF's name for a debug entry. */
#pragma once

#include "model/type.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

/* An attribute's value, also through DW_AT_specification and DW_AT_abstract_origin. */
const char *die_name(Dwarf_Die *die);
/* The linker's name for it, where that is not its own; else NULL. */
const char *die_label(Dwarf_Die *die);
bool die_flag(Dwarf_Die *die, unsigned attribute);
/* The entry that an optimised or link-time copy was made from; else the entry itself. */
Dwarf_Die die_origin(Dwarf_Die *die);
/* The same, and on from a definition outside its scope to the declaration inside it. */
Dwarf_Die die_declaration(Dwarf_Die *die);
/* Leaves *value as it is when the DIE itself has no such constant. */
bool die_number(Dwarf_Die *die, unsigned attribute, uint64_t *value);
/* 0 when it has none, and at most INT32_MAX. */
uint32_t die_small_number(Dwarf_Die *die, unsigned attribute);
/* A constant that may be negative. */
Number attribute_constant(Dwarf_Attribute *attribute);
/* A function's calling convention; NULL for the default. */
const char *die_convention(Dwarf_Die *die);
/* The file that declares it, interned; NULL when not recorded. */
const char *die_file(Dwarf_Die *die, GHashTable *cache);

/* Tell damage from an attribute that was never there. */
bool die_name_is_lost(Dwarf_Die *die);
bool die_file_is_lost(Dwarf_Die *die);
