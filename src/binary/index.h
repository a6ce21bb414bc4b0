/* One parallel pass over the DIEs outside functions, which picks out the few worth expanding. */
#pragma once

#include "binary/debug_info.h"
#include "binary/machine.h"
#include "binary/matcher.h"
#include "binary/reader.h"

typedef struct {
    GPtrArray *roots; /* DIE addresses of the types asked for, in unit order, mostly distinct */
    Match *matches;   /* one for each Export */
    GHashTable *definitions;  /* tag -> list of DIE addresses, one for each size, in unit order */
    GHashTable *opaque_tags;  /* those that some unit only declares */
    GHashTable *omitted_tags; /* those of them that it may have had a definition of */
    guint foreign_units;      /* in neither C nor C++ */
    bool has_types;
    bool omits_classes; /* some unit may only declare a class that it knows */
} Index;

bool index_build(Arena *arena, const DebugInfo *info, const Machine *machine, const GArray *exports,
                 const BinaryRequest *request, Index *index, GError **error);
