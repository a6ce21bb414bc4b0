/* What public headers compile into programs: the values of macros and of static constants, and the
 * code of inline functions and function-like macros. */
#pragma once

#include "headers/pads.h"
#include "model/model.h"
#include "clang/unit.h"

typedef struct Survey Survey;

/* Adds to the unit's appendix the questions about the files that `public` accepts. */
Survey *macros_ask(Arena *arena, Unit *unit, Model *model, FileFilter *public);

/* Once the unit is parsed again: adds their constants and definitions, and the alignments of the
 * objects that they declare. */
void macros_take(Survey *survey);
