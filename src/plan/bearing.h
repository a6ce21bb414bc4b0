/* What may bear on the layouts of one header: its words, and the files and lines that set or
 * declare them before a source includes it. */
#pragma once

#include "plan/approach.h"
#include "plan/context_files.h"
#include "plan/layout_words.h"

/* What one list of include folders makes of the header. */
typedef struct {
    const Strings *folders;
    GHashTable *certain; /* Source: the header, and all that it includes under no condition */
    GHashTable *leads;   /* Source: the header, and those of its includes that lead back to it */
    const char *key;     /* equal where it may include the same files */
} View;

typedef struct {
    Arena *arena;
    ContextFiles *files;
    const IncludeGraph *graph;
    const Source *header;
    Approach approach;
    LayoutWords *words;
    GHashTable *views;     /* folders -> View */
    GHashTable *gathered;  /* Source: those that the header may include, in any view */
    GHashTable *certain;   /* Source: those that are certain in any view */
    GHashTable *suppliers; /* Source, or a source's Outline: they declare what those lack */
    GHashTable *unneeded;  /* Source: others that do not */
    GHashTable *traced;    /* GraphFile: the conditions for including these are among the words */
    GHashTable *matters;   /* Source -> the answer of bearing_has_file */
    unsigned version;      /* it goes up whenever more may bear on the header than before */
    bool reads_anything;   /* it includes a file that only a flag or a dependency names */
    bool tests_c_library;  /* it tests a macro that _GNU_SOURCE or its like may bring */
} Bearing;

/* `header` is NULL for one that cannot be read. */
Bearing bearing_new(Arena *arena, ContextFiles *files, const Source *header);

/* Adds what the header includes through these folders, which must outlive the ContextFiles. */
const View *bearing_view(Bearing *bearing, const Strings *folders);
/* Adds those of the files before the header that declare what it lacks. `own` is the code of the
 * source, or NULL. */
void bearing_add_suppliers(Bearing *bearing, const GPtrArray *before, const Outline *own);

/* The file and all that it includes, but for those already `seen` and those that are certain. With
 * `surely`, only what it includes under no condition. */
GPtrArray *bearing_follow(const Bearing *bearing, const View *view, const Source *first,
                          GHashTable *seen, bool surely);

/* Whether the line is a #define or #undef that may bear on the header. */
bool bearing_has_setting(const Bearing *bearing, const Directive *line);
/* Whether it may do so through the C or C++ library. */
bool bearing_sets_c_library(const Bearing *bearing, const Directive *line);
/* Whether sources that include the file may differ from those that do not. A header of the system
 * matters only through a macro that the project tests. */
bool bearing_has_file(Bearing *bearing, const Source *file, bool of_system);
