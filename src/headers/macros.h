/* The integer values of object-like macros. */
#pragma once

#include "headers/pads.h"
#include "model/model.h"
#include "clang/unit.h"

/* Adds a constant for each such macro of the files that `public` accepts. Parses the unit again,
 * which ends the life of its cursors. */
bool macros_evaluate(Unit *unit, Model *model, FileFilter public, const void *context,
                     GError **error);
