/* Which entries a library's clients cannot see, by the expander's Visibility. */
#pragma once

#include "binary/expander.h"

/* A type that is defined in a private file, or is a template's instance for such a type. */
bool type_is_hidden(Expander *expander, Dwarf_Die *definition);

/* Whether the tag has definitions, and all are hidden. */
bool tag_is_hidden(Expander *expander, const char *tag);

/* A member of a hidden class, or a template's instance for one. */
bool symbol_is_hidden(Expander *expander, Dwarf_Die *die);
