/* Finds which of many ranges of lines overlap a given one. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>

typedef struct {
    unsigned first, last;
    void *item;
    unsigned reach; /* the greatest `last` up to here, once they are sorted */
} Span;

/* It starts zeroed. The caller frees `list.items`. */
typedef struct {
    VECTOR(Span) list;
    bool is_sorted;
} Spans;

void spans_add(Spans *spans, unsigned first, unsigned last, void *item);
/* The next one after `previous`, or for NULL the first, that overlaps the range; else NULL. */
const Span *spans_next(Spans *spans, const Span *previous, unsigned first, unsigned last);
