/* What DWARF leaves to convention: the names of base types, and alignment. */
#pragma once

#include "binary/die.h"
#include "binary/machine.h"
#include "model/type.h"

/* Named as the header reader names it, whichever compiler wrote the DIE. */
Type base_type_of(Dwarf_Die *die, const Machine *machine);

uint32_t natural_align(uint64_t size_bytes, uint32_t limit_bytes);

/* Gives the record the alignment that `die` states, or else a guess. `aligns` has each member's. */
void settle_align(Type *record, Dwarf_Die *die, const uint32_t *aligns);

/* DWARF leaves unnamed bit-fields out, but nothing else makes a gap that alignment does not. An
 * array of Filler, or NULL for none and for a record that is too large for registers. */
GArray *inferred_fillers(const Type *record, const uint32_t *aligns);
