#include "base/spans.h"

#include <stdlib.h>

void spans_add(Spans *spans, unsigned first, unsigned last, void *item)
{
    VECTOR_ADD(&spans->list, (Span){first, last, item, 0});
    spans->is_sorted = false;
}

static int by_start(const void *left, const void *right)
{
    unsigned a = ((const Span *)left)->first;
    unsigned b = ((const Span *)right)->first;
    return (a > b) - (a < b);
}

static const Span *first_reaching(Spans *spans, unsigned line)
{
    Span *items = spans->list.items;
    if (!spans->is_sorted) {
        qsort(items, spans->list.count, sizeof *items, by_start);
        for (uint32_t i = 0; i < spans->list.count; i++)
            items[i].reach = MAX(items[i].last, i > 0 ? items[i - 1].reach : 0);
        spans->is_sorted = true;
    }
    uint32_t low = 0;
    for (uint32_t high = spans->list.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (items[middle].reach < line)
            low = middle + 1;
        else
            high = middle;
    }
    return items + low;
}

const Span *spans_next(Spans *spans, const Span *previous, unsigned first, unsigned last)
{
    if (spans->list.count == 0)
        return NULL;
    const Span *end = spans->list.items + spans->list.count;
    for (const Span *at = previous ? previous + 1 : first_reaching(spans, first);
         at < end && at->first <= last; at++)
        if (at->last >= first)
            return at;
    return NULL;
}
