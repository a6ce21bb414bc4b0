/* What the sources that lead to one header include on their way there, by the include graph. */
#pragma once

#include "plan/include_graph.h"

typedef struct {
    const IncludeGraph *graph;
    const GraphFile *header;
    const Directive *
        *leads; /* for each file of the graph, its include that leads to the header, or NULL */
    GPtrArray *files; /* GraphFile: those sources, and all that they include up to there */
} Approach;

/* `header` is NULL for one that the graph lacks. */
Approach approach_to(Arena *arena, const IncludeGraph *graph, const GraphFile *header);

/* The end of the file's directives that may come before the header. */
const Directive *approach_end(const Approach *approach, const GraphFile *file);

/* For each file of the graph, whether it may include this one on the way. With `surely`, whether it
 * does so under no condition. */
bool *approach_includers(const Approach *approach, const GraphFile *file, bool surely);

/* The Inclusion lines on which it depends whether a source includes the file on its way. */
GArray *approach_doubts(const Approach *approach, const GraphFile *file);
