/* Which way each record crosses the interface. */
#pragma once

#include "model/model.h"

typedef enum {
    FLOW_OUT = 1,      /* the library gives programs a pointer to it */
    FLOW_IN = 2,       /* programs give the library one */
    FLOW_BY_VALUE = 4, /* something public embeds or passes it, or holds an array of it */
} Flow;

/* A table from each Type that the interface reaches to its Flow bits. */
GHashTable *flows_of(Arena *arena, const Model *model);
