/* Tells from a declaration's expanded tokens whether the parser has to see it. It only saves time:
 * it errs towards too many, and the parser decides. */
#pragma once

#include "preprocess/declaration.h"

/* What a name may stand for, in any unit. */
typedef enum {
    MARK_ARRAY = 1 << 0,    /* an array type */
    MARK_RECORD = 1 << 1,   /* a struct or union type */
    MARK_SIZED = 1 << 2,    /* a constant or a type that is computed from a size */
    MARK_TEMPLATE = 1 << 3, /* any use of it may make an instance with a pad or an assertion */
    MARK_NAMED = 1 << 4,    /* a type that the contract or the command line asks for */
    MARK_REFUSED = 1 << 5,  /* a function whose call the compiler may refuse */
} Mark;

typedef struct {
    Lexicon *lexicon;
    GByteArray *by_word; /* Mark */
} Marks;

unsigned marks_of(const Marks *marks, Word word);
/* Returns whether that is new. */
bool marks_add(Marks *marks, Word word, unsigned added);
/* Takes a table of sized_names_find. Returns whether any mark is new. */
bool marks_add_names(Marks *marks, GHashTable *names);
/* Whether it names a template with a pad or an assertion, or something that leads to one. */
bool marks_may_make_instance(const Marks *marks, const Declaration *declaration);
/* Passes the marks of a type on to the names that a typedef gives it. Returns whether any is new.
 */
bool marks_follow_typedef(Marks *marks, const Declaration *declaration);

typedef enum {
    SUSPECT = 1 << 0,
    SUSPECT_IN_CODE = 1 << 1,   /* function bodies must be parsed */
    SUSPECT_AT_END = 1 << 2,    /* it is a template, whose instances rest on what follows it */
    SUSPECT_UNREAD = 1 << 3,    /* the replay cannot tell what it does, so it may hide anything */
    SUSPECT_REFUSABLE = 1 << 4, /* a compiler may refuse it for a size, as it does no union */
} Suspicion;

/* In C++, a function or a lambda with `auto` may be one too, and so may `[]<class T>`. */
bool may_be_template(const Declaration *declaration);
unsigned suspicion_of(const Marks *marks, const Declaration *declaration, bool is_cxx);
