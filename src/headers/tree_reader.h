/* Reads the pads of a build tree as its own commands compile them. */
#pragma once

#include "headers/request.h"
#include "clang/unit.h"

/* Gets each unit that counts, whether it has errors or not. */
typedef void (*UnitTaker)(void *context, const Reading *reading, Unit *unit,
                          const GPtrArray *sites);

/* `names` is a table for sized_names_find, which the taker is to add to. */
void tree_read(const HeaderJob *job, Setting *setting, GHashTable *names, UnitTaker take,
               void *context);
