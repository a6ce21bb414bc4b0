/* What a compilation unit says of itself: its language, and how much it records. */
#pragma once

#include "binary/die.h"

typedef enum {
    LANGUAGE_C, /* also a unit that names none, as those that dwz makes */
    LANGUAGE_CPP,
    LANGUAGE_ASSEMBLY,
    LANGUAGE_OTHER,
} Language;

Language unit_language(Dwarf_Die *unit);

/* False for what -g1 and -gline-tables-only give: names and addresses alone. */
bool unit_records_types(Dwarf_Die *unit);

/* Whether the unit may only declare a struct whose definition its compiler saw. */
bool unit_may_omit_structs(Dwarf_Die *unit);

/* The same for a C++ class that has a vtable. */
bool unit_may_omit_classes(Dwarf_Die *unit);

/* The compiler of an entry's unit and, where they are recorded, its switches; "" when unknown. */
const char *producer_of(Dwarf_Die *die);

/* Whether the entry's unit is strict DWARF from before version 5, which has no DW_AT_alignment. */
bool unit_omits_alignment(Dwarf_Die *die);
