/* The names through which a size or an assertion can reach code that spells out neither. */
#pragma once

#include "headers/pads.h"
#include "headers/suspects.h"
#include "clang/unit.h"

/* Adds those that the accepted files declare to `names`, a table from an interned name to its Mark.
 * Returns whether any is new. */
bool sized_names_find(const Translation *parsed, FileFilter *wanted, GHashTable *names);
/* The marks of this unit's names alone. They live as long as the unit. */
Marks unit_marks(const Unit *unit, FileFilter *wanted);
