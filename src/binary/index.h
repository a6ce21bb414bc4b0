/* One parallel pass over the units' top-level DIEs, which picks out the few worth expanding. */
#pragma once

#include "binary/debug_info.h"
#include "binary/machine.h"
#include "binary/reader.h"
#include "binary/symbols.h"

typedef struct {
    GPtrArray *roots;   /* DIE addresses of the types asked for, in unit order, mostly distinct */
    void **export_dies; /* for each Export, the DIE that describes it, or NULL */
    GHashTable *definitions; /* tag -> list of DIE addresses, one for each size, in unit order */
    GHashTable *opaque_tags; /* those that some unit only declares */
    guint foreign_units;     /* not in C */
    bool has_types;
} Index;

bool index_build(Arena *arena, const DebugInfo *info, const Machine *machine, const GArray *exports,
                 const BinaryRequest *request, Index *index, GError **error);
