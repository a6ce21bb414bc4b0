/* Which file may include which, from the text of a project's files alone. Without the include
 * folders of a command, a name leads to every file of the project that it fits. */
#pragma once

#include "plan/project.h"

typedef struct GraphFile GraphFile;

typedef struct {
    const GraphFile *file;
    const Directive *line;
} Inclusion;

struct GraphFile {
    const Source *source;
    const char *path; /* as the project lists it */
    guint index;
    bool is_source, of_system, has_templates;
    bool has_namesake;            /* an include that may mean it may also mean another */
    GArray *includers, *included; /* Inclusion; the line is the includer's in both */
};

typedef struct {
    GPtrArray *files;      /* GraphFile: the project's, and those of the system that they lead to */
    GHashTable *by_source; /* Source -> GraphFile */
    GHashTable
        *named; /* a macro (Slice) -> the includes (Directive) of the files that it may name */
    GHashTable *macros; /* a name (Slice) -> how the project's files define it */
} IncludeGraph;

/* Lives as long as the arena. */
const IncludeGraph *include_graph_new(Arena *arena, const Project *project);

/* The file, and all that lead to it. */
GPtrArray *include_graph_above(const IncludeGraph *graph, const GraphFile *file);

/* Whether the line is an #include of a macro. */
bool include_is_computed(const Directive *include);
/* For such a line, a plain include for each file that the macro may name; else NULL. */
const GPtrArray *include_graph_expand(const IncludeGraph *graph, const Directive *include);

/* Whether another file of the project may give the macro of this line another value. */
bool include_graph_contests(const IncludeGraph *graph, const Source *file, const Directive *line);

/* The installed header that an include leads to, or NULL. */
const char *system_header(Sources *sources, const char *includer, const Directive *include);

/* What an #include names, without its folders. */
Slice include_file_name(const Directive *include);
