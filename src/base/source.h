/* C files with their preprocessor lines picked out, each read once in a run. */
#pragma once

#include "base/lexer.h"
#include "base/list.h"

typedef enum {
    DIRECTIVE_OTHER,
    DIRECTIVE_INCLUDE,
    DIRECTIVE_DEFINE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_UNSET, /* configure's commented-out #undef */
    DIRECTIVE_IF,    /* #if, #ifdef and #ifndef */
    DIRECTIVE_ELSE,  /* #else and #elif */
    DIRECTIVE_ENDIF,
    DIRECTIVE_PRAGMA,
} DirectiveKind;

typedef struct {
    DirectiveKind kind;
    Slice line;         /* all of it, without the last newline */
    Slice name;         /* the macro, the included file, or a condition's first word */
    Slice body;         /* what follows the name */
    bool quoted;        /* an include in quotes */
    unsigned depth;     /* conditionals open before this line */
    unsigned condition; /* for source_condition */
} Directive;

typedef struct {
    const char *path; /* real */
    Slice text;
    const Directive *directives;
    size_t directive_count;
    const char *first_code; /* the first token outside a directive, or the end of the text */
    Slice guard;            /* the macro that guards the whole file; empty when it has none */
} Source;

/* Safe to share between threads. */
typedef struct Sources Sources;

Sources *sources_new(void);
void sources_free(Sources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sources, sources_free)

/* The files as they were at another time: those on disk and those that were supplied to `below`,
 * but for the ones that are replaced. */
Sources *sources_new_over(Sources *below);

/* A NULL text makes the file absent. Call it before the sources are shared between threads. */
void sources_replace(Sources *sources, const char *real, const char *text);

/* Gives every revision a file that the disk lacks, or has an older version of. The same condition
 * holds for it. */
void sources_supply(Sources *sources, const char *path, const char *text);
/* The same for a file that stands for another, as a link does. */
void sources_supply_link(Sources *sources, const char *path, const char *original);

/* Adds the paths that were given to sources_replace. */
void sources_list_replaced(const Sources *sources, Strings *paths);
/* Adds those that were given to sources_supply. */
void sources_list_supplied(const Sources *sources, Strings *paths);

/* Whether the file differs from the one on disk, or is absent though the disk may have it. */
bool source_is_replaced(const Sources *sources, const char *path);
bool source_exists(const Sources *sources, const char *path);

const Source *source_load(Sources *sources, const char *path, GError **error);

/* A source that is not kept or shared; `text` must outlive it. */
Source *source_from_text(const char *path, Slice text);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/* Whether the line is an #include of a macro. */
bool include_is_computed(const Directive *include);

/* The path that an include in `includer` leads to through `folders`, or NULL. */
const char *source_resolve(Sources *sources, const char *includer, const Directive *include,
                           const Strings *folders);

/* The #if, #elif or #else on which the line directly depends, or NULL. A file's guard is none. */
const Directive *source_condition(const Source *source, const Directive *line);

/* Fortran's include files end in .h too. */
bool source_is_fortran(const Source *source);
