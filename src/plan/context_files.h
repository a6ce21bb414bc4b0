/* What is known of a project's files for the contexts of all its headers. Each part is worked out
 * when it is first asked for. It lives as long as the project, and is safe to share between
 * threads. */
#pragma once

#include "plan/include_graph.h"
#include "plan/outline.h"

typedef struct ContextFiles ContextFiles;

typedef struct {
    const Directive *line;
    const Source *file;
} Link;

typedef enum {
    OF_PROJECT,
    OF_DEPENDENCY,
    OF_C_LIBRARY,
} Origin;

ContextFiles *context_files_new(const Project *project);
const IncludeGraph *context_files_graph(ContextFiles *files);

/* A Link for each file that the source includes. Ask for the graph first. `folders` must outlive
 * `files`. */
const GPtrArray *context_files_links(ContextFiles *files, const Source *source,
                                     const Strings *folders);
/* Of a file that a Link has led to. */
Origin context_files_origin(ContextFiles *files, const Source *file);
/* `end` is as for outline_of. */
const Outline *context_files_outline(ContextFiles *files, const Source *file, const Directive *end);
