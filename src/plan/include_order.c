#include "plan/include_order.h"

#include "base/limits.h"

#include <stdint.h>
#include <string.h>

/* The chosen files have one bit each, and those for which none is left share the last. */
#define BIT_OF_SYSTEM UINT64_C(1)
#define BIT_OF_HEADER UINT64_C(2)
#define SHARED_BIT (UINT64_C(1) << 63)

typedef struct {
    uint64_t own;           /* its bit */
    uint64_t below[2];      /* those of the files that it leads to: perhaps, and surely */
    const Ordered *ordered; /* NULL unless it is chosen */
    GPtrArray *rivals;      /* Stop: the chosen that set one of its names too */
    guint visit; /* twice the number of the last walk that came by, and one more if surely */
} Stop;

struct IncludeOrder {
    const Approach *approach;
    Stop *stops;
    guint walks;
};

typedef struct {
    IncludeOrder *order;
    uint64_t seen[2]; /* perhaps, and surely */
    GPtrArray *steps; /* char */
} Walk;

static void choose(IncludeOrder *order, const GraphFile *file, uint64_t bit)
{
    for (int surely = 0; surely < 2; surely++) {
        g_autofree bool *includes = approach_includers(order->approach, file, surely);
        EACH (const GraphFile, includer, order->approach->files)
            order->stops[includer->index].below[surely] |= includes[includer->index] ? bit : 0;
    }
}

static void add_rival(Stop *stop, const Stop *other)
{
    if (stop != other && !g_ptr_array_find(stop->rivals, other, NULL))
        g_ptr_array_add(stop->rivals, (void *)other);
}

static void find_rivals(Arena *arena, IncludeOrder *order, const GPtrArray *chosen)
{
    GHashTable *setters = arena_table(arena, slice_hash, slice_equal);
    EACH (const Ordered, ordered, chosen)
        EACH (Slice, name, ordered->names) {
            Stop *stop = &order->stops[ordered->file->index];
            if (!g_hash_table_contains(setters, name))
                g_hash_table_insert(setters, name, arena_list(arena));
            GPtrArray *others = g_hash_table_lookup(setters, name);
            EACH (Stop, other, others) {
                add_rival(stop, other);
                add_rival(other, stop);
            }
            if (others->len == 0 || others->pdata[others->len - 1] != stop)
                g_ptr_array_add(others, stop);
        }
}

IncludeOrder *include_order_new(Arena *arena, const Approach *approach, const GPtrArray *chosen)
{
    IncludeOrder *order = ARENA_NEW(arena, IncludeOrder);
    *order =
        (IncludeOrder){approach, arena_alloc(arena, approach->graph->files->len * sizeof(Stop)), 0};
    EACH (const GraphFile, file, approach->files)
        order->stops[file->index].below[false] = BIT_OF_SYSTEM;
    if (approach->header)
        choose(order, approach->header, BIT_OF_HEADER);
    EACH (const Ordered, ordered, chosen) {
        Stop *stop = &order->stops[ordered->file->index];
        stop->ordered = ordered;
        stop->rivals = arena_list(arena);
        stop->own = ordered_index + 2 < 63 ? UINT64_C(4) << ordered_index : SHARED_BIT;
        choose(order, ordered->file, stop->own);
    }
    find_rivals(arena, order, chosen);
    return order;
}

static void add_step(Walk *walk, const Stop *stop, Inclusion way, bool surely)
{
    const GraphFile *file = stop->ordered->file;
    GString *text = g_string_new("");
    g_string_printf(text, " %u%s", file->index,
                    stop->ordered->sets_c_library && (walk->seen[false] & BIT_OF_SYSTEM) ? " late"
                                                                                         : "");
    for (const Directive *line = way.line; way.file && !surely && !file->of_system &&
                                           !stop->ordered->is_certain &&
                                           (line = source_condition(way.file->source, line));)
        g_string_append_len(text, line->line.start, (gssize)line->line.length);
    EACH (const Stop, rival, stop->rivals)
        if (rival->visit >= 2 * walk->order->walks)
            g_string_append_printf(text, ">%u", rival->ordered->file->index);
    g_ptr_array_add(walk->steps, g_string_free(text, FALSE));
}

/* `way` is the last include under a condition on the way to the file. Returns whether the header
 * has surely been read. */
static bool visit(Walk *walk, const GraphFile *file, Inclusion way, bool surely, unsigned depth)
{
    const Approach *approach = walk->order->approach;
    Stop *stop = &walk->order->stops[file->index];
    surely &= !file->of_system;
    guint visit_number = 2 * walk->order->walks + surely;
    bool has_news = (stop->below[false] & ~walk->seen[false]) ||
                    (surely && (stop->below[true] & ~walk->seen[true]));
    if (stop->visit >= visit_number || !has_news || depth > LIMIT_TYPE_DEPTH)
        return false;
    stop->visit = visit_number;
    if (stop->ordered && depth > 0 &&
        (!stop->ordered->is_certain || stop->ordered->sets_c_library || stop->rivals->len > 0))
        add_step(walk, stop, way, surely);
    uint64_t bits = (stop->own & ~SHARED_BIT) | (file->of_system ? BIT_OF_SYSTEM : 0) |
                    (file == approach->header ? BIT_OF_HEADER : 0);
    walk->seen[false] |= bits;
    walk->seen[true] |= surely || file->of_system ? bits : 0;
    for (guint i = 0; i < file->included->len; i++) {
        Inclusion below = g_array_index(file->included, Inclusion, i);
        if (below.line >= approach_end(approach, file))
            break;
        bool is_plain = !source_condition(file->source, below.line);
        if (visit(walk, below.file, is_plain && !surely ? way : (Inclusion){file, below.line},
                  surely && is_plain, depth + 1))
            return true;
    }
    return surely && file == approach->header;
}

void include_order_append(IncludeOrder *order, const GraphFile *source, GString *key)
{
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
    order->walks++;
    visit(&(Walk){order, .steps = steps}, source, (Inclusion){0}, true, 0);
    strings_sort(steps);
    EACH (const char, step, steps)
        if (step_index == 0 || strcmp(step, steps->pdata[step_index - 1]) != 0)
            g_string_append(key, step);
}
