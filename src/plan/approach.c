#include "plan/approach.h"

const Directive *approach_end(const Approach *approach, const GraphFile *file)
{
    const Directive *lead = file->is_source ? approach->leads[file->index] : NULL;
    return lead ? lead + 1 : file->source->directives + file->source->directive_count;
}

bool *approach_includers(const Approach *approach, const GraphFile *file, bool surely)
{
    bool *includes = g_new0(bool, approach->graph->files->len);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, (void *)file);
    includes[file->index] = true;
    EACH (const GraphFile, below, queue)
        for (guint i = 0; i < below->includers->len; i++) {
            Inclusion above = g_array_index(below->includers, Inclusion, i);
            if (includes[above.file->index] || above.line >= approach_end(approach, above.file) ||
                (surely && source_condition(above.file->source, above.line)))
                continue;
            includes[above.file->index] = true;
            g_ptr_array_add(queue, (void *)above.file);
        }
    return includes;
}

/* It passes over the files that are `left_out`, and adds to those what it finds. */
static GPtrArray *find_files(const Approach *approach, bool *left_out)
{
    GPtrArray *found = g_ptr_array_new();
    EACH (GraphFile, file, approach->graph->files)
        if (file->is_source && approach->leads[file->index] && !left_out[file->index]) {
            left_out[file->index] = true;
            g_ptr_array_add(found, file);
        }
    EACH (const GraphFile, file, found)
        for (guint i = 0; i < file->included->len; i++) {
            Inclusion below = g_array_index(file->included, Inclusion, i);
            if (!left_out[below.file->index] && below.line < approach_end(approach, file)) {
                left_out[below.file->index] = true;
                g_ptr_array_add(found, (void *)below.file);
            }
        }
    return found;
}

/* A source's first include that surely leads to the header, or else its last that may. */
static void find_leads(const Approach *approach, const GraphFile *header)
{
    g_autofree bool *may = approach_includers(approach, header, false);
    g_autofree bool *surely = approach_includers(approach, header, true);
    EACH (const GraphFile, file, approach->graph->files)
        for (guint i = 0; may[file->index] && i < file->included->len; i++) {
            Inclusion below = g_array_index(file->included, Inclusion, i);
            if (may[below.file->index])
                approach->leads[file->index] = below.line;
            if (surely[below.file->index] && !source_condition(file->source, below.line))
                break;
        }
}

Approach approach_to(Arena *arena, const IncludeGraph *graph, const GraphFile *header)
{
    Approach approach = {graph, header,
                         arena_alloc(arena, graph->files->len * sizeof(const Directive *)), NULL};
    if (header)
        find_leads(&approach, header);
    g_autofree bool *none = g_new0(bool, graph->files->len + 1);
    approach.files =
        arena_own(arena, find_files(&approach, none), (GDestroyNotify)g_ptr_array_unref);
    return approach;
}

GArray *approach_doubts(const Approach *approach, const GraphFile *file)
{
    GArray *doubts = g_array_new(FALSE, FALSE, sizeof(Inclusion));
    g_autofree bool *may = approach_includers(approach, file, false);
    g_autofree bool *surely = approach_includers(approach, file, true);
    g_autoptr(GPtrArray) doubtful = find_files(approach, surely);
    EACH (const GraphFile, includer, doubtful)
        for (guint i = 0; may[includer->index] && i < includer->included->len; i++) {
            Inclusion below = g_array_index(includer->included, Inclusion, i);
            Inclusion doubt = {includer, below.line};
            if (may[below.file->index] && below.line < approach_end(approach, includer))
                g_array_append_val(doubts, doubt);
        }
    return doubts;
}
