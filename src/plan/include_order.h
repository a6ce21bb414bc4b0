/* The order in which a source includes some chosen files, up to the end of a header. */
#pragma once

#include "plan/approach.h"

typedef struct IncludeOrder IncludeOrder;

typedef struct {
    const GraphFile *file;
    GPtrArray *names; /* Slice: its place counts only among the files that set one of these too */
    bool sets_c_library; /* it counts whether it comes before the first header of the system */
    bool is_certain;     /* the header includes it anyway, so nothing but its place counts */
} Ordered;

/* `chosen` is a list of Ordered. Those and `approach` must outlive the arena. */
IncludeOrder *include_order_new(Arena *arena, const Approach *approach, const GPtrArray *chosen);

/* Appends the files, their order, and by what way each comes that may not come at all. */
void include_order_append(IncludeOrder *order, const GraphFile *source, GString *key);
