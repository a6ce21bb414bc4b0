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

typedef enum {
    NAME_DECLARED,
    NAME_OF_FUNCTION, /* or of a macro whose use looks like one */
    NAME_SPECIALISED, /* of a template */
    NAME_CALLED,      /* of a macro */
    NAME_ARGUMENT,    /* the first of a macro, which may declare it */
    NAME_POSSIBLE,    /* it stands in the head of a type, or after its body */
} NameKind;

typedef struct {
    Slice name;
    const Passage *passage;
    NameKind kind;
} NamedPassage;

typedef struct {
    GPtrArray *named;     /* NamedPassage */
    GPtrArray *unnamed;   /* Passage: what may bear on any layout */
    GPtrArray *calls;     /* NamedPassage: the uses of macros outside any bracket */
    GPtrArray *own;       /* Passage: what may hold a pad or decide on one */
    GPtrArray *all;       /* Passage: every declaration */
    GPtrArray *fragments; /* Directive: the includes within a declaration */
} Outline;

/* Of the file up to `end`, one of its directives, or all of it for NULL. */
const Outline *outline_of(Arena *arena, const Source *file, const Directive *end);

/* Whether the word after this one names a type, and not what is declared. */
bool word_precedes_type(Slice word);
/* Whether it is that, or a built-in type. */
bool word_is_keyword(Slice word);
/* Whether the macro's own text declares a type, or sets how others are laid out. */
bool macro_may_declare(const Directive *macro);
