/* Reads what the entry of a C++ class has beside its data members. */
#pragma once

#include "binary/expander.h"
#include "model/class.h"

/* Notes a child of the class. False for one that is still to be read as a data member. */
bool sketch_entry(Expander *expander, Dwarf_Die *class, Dwarf_Die *child, ClassSketch *sketch);

/* Completes the record. `aligns` has the alignment of each data member, as uint32_t. */
void settle_class(Expander *expander, Dwarf_Die *die, Type *record, ClassSketch *sketch,
                  const GArray *aligns);

bool is_constructor_or_destructor(Expander *expander, Dwarf_Die *function);

/* Gives a member function's symbol its object, and says whether it is virtual. */
void describe_method(Expander *expander, Dwarf_Die *function, Symbol *symbol);
