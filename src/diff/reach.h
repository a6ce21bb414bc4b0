/* Which changes some symbols are affected by: those of a library, or a client's imports. */
#pragma once

#include "model/finding.h"

typedef struct {
    GHashTable *symbols;  /* names */
    GHashTable *types;    /* the names of all that they lead to */
    GHashTable *versions; /* theirs */
} Reach;

Reach reach_new(Arena *arena);
/* Adds the model's symbols that are among `names`, a table of interned strings. */
void reach_add(Reach *reach, const Model *model, GHashTable *names);
/* A macro is in no reach. */
bool reach_has(const Reach *reach, const Finding *finding);
