/* Function bodies are parsed only for the assertions and the pragmas in them. */
#pragma once

#include "clang/unit.h"

/* Whether the unit skipped the bodies of one of the `asserting` files (real paths), or one that
 * may change the packing of what follows. */
bool unit_needs_bodies(const Unit *unit, GHashTable *asserting);

/* Forgets the errors in bodies that cannot hide an assertion: code for another machine or another
 * compiler says nothing of layouts. */
void drop_errors_in_bodies(const Unit *unit, GHashTable *asserting, FileFilter *own);
