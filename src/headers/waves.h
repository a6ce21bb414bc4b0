/* Reads the headers of one job that no command stands for. */
#pragma once

#include "headers/request.h"
#include "clang/unit.h"

typedef struct Reader Reader;

/* Lives as long as the setting. `names` is a table for sized_names_find, and `borrowed` gets the
 * host's headers that stand in for the target's. */
Reader *reader_new(const HeaderJob *job, Setting *setting, GHashTable *names, Strings *borrowed);
/* A UnitTaker, for the units that were parsed elsewhere. */
void reader_take(void *reader, const Reading *reading, Unit *unit, const GPtrArray *sites);
void reader_read_headers(Reader *reader);
