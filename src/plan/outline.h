/* A file's declarations and macros, each under the names that would make it bear on a layout. */
#pragma once

#include "base/arena.h"
#include "base/source.h"

/* A declaration at file scope, or one directive. */
typedef struct {
    const Source *file;
    Slice text;             /* empty for a directive */
    const Directive *lines; /* the directive, or the first that follows the start of the text */
    size_t line_count;      /* those within it */
} Passage;

typedef struct {
    Slice name;
    const Passage *passage;
    bool is_function; /* or else the use of a macro that looks like one */
} NamedPassage;

typedef struct {
    GPtrArray *named;     /* NamedPassage */
    GPtrArray *unnamed;   /* Passage: what may bear on any layout */
    GPtrArray *own;       /* Passage: what may hold a pad or decide on one */
    GPtrArray *all;       /* Passage: every declaration */
    GPtrArray *fragments; /* Directive: the includes within a declaration */
} Outline;

/* Of the file up to `end`, which is one of its directives or NULL. The file must outlive the arena.
 */
const Outline *outline_of(Arena *arena, const Source *file, const Directive *end);

/* Whether the line sets a name such as _GNU_SOURCE, which the C or C++ library may read. */
bool sets_reserved_name(const Directive *line);
/* A macro's parameters, with their first bracket; empty if it takes none. */
Slice macro_parameters(const Directive *line);
/* Whether the word after this one names a type, and not what is declared. */
bool word_precedes_type(Slice word);
/* Whether it is that, or a built-in type. */
bool word_is_keyword(Slice word);

/* Whether the file declares something for only one of C and C++. */
bool declares_by_language(const Source *file);
/* Whether its #pragma pack goes on to hold for the files that follow. */
bool leaves_packing_changed(const Source *file);
