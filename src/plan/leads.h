/* Finds the files whose includes lead to a header, from the text of a project's files alone. */
#pragma once

#include "plan/project.h"

/* The files that lead to the header: real paths, and their names (Slice) as a quick first test. */
typedef struct {
    Arena *arena;
    GHashTable *paths, *names;
} Leads;

void leads_add(Leads *leads, const char *path);
/* A table from a file's name (Slice) to the paths of those that include one so named. It lives as
 * long as the project, which must have a tree. */
GHashTable *includers_by_name(const Project *project);
/* Adds every file that leads to the header. `index` comes from includers_by_name. */
void leads_add_includers(Leads *leads, const Project *project, GHashTable *index,
                         const char *header);
/* The project's sources that include a file with the name of one of the leads. */
Strings *sources_that_mention(const Leads *leads, const Project *project);

/* What an #include names, without its folders. */
Slice include_file_name(const Directive *include);
