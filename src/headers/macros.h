/* What public headers compile into programs: the values of macros and of static constants, and the
 * code of inline functions and function-like macros. */
#pragma once

#include "headers/pads.h"
#include "model/model.h"
#include "clang/unit.h"

/* Adds the constants and definitions of the files that `public` accepts, and the alignments of the
 * objects that they declare. Parses the unit again, which ends the life of its cursors. */
bool macros_evaluate(Unit *unit, Model *model, FileFilter public, const void *context,
                     GError **error);
