/* What a stretch of C text may hold once its macros are expanded, whichever of their definitions
 * are live. */
#pragma once

#include "base/source.h"

typedef enum {
    HAS_MINUS = 1 << 0,
    HAS_SIZEOF = 1 << 1,
    HAS_ARRAY = 1 << 2,
    HAS_BRACE = 1 << 3,
    HAS_UNION = 1 << 4,
    HAS_OTHER_TAG = 1 << 5, /* struct, enum, class or namespace */
    HAS_COMPARISON = 1 << 6,
    HAS_ASSERTION = 1 << 7,
    HAS_UNKNOWN = 1 << 8,       /* a macro that no known file defines, or a pasted name */
    HAS_UNKNOWN_BOUND = 1 << 9, /* the same between square brackets */
    HAS_STORAGE_NAME = 1 << 10,
    HAS_OPEN_BOUND = 1 << 11, /* a bound that takes a macro's argument */
    HAS_PAD_BOUND = 1 << 12,  /* a bound with a size and a minus */
    HAS_SIZE_ASSERTION = 1 << 13,
    HAS_UNION_BODY = 1 << 14, /* a brace after union */
} Trait;

/* The macros, enumerators and typedefs of some files. */
typedef struct Meanings Meanings;

/* Names that it lacks are looked up in `outer`, which may be NULL, and must be settled. */
Meanings *meanings_new(const Meanings *outer);
void meanings_free(Meanings *meanings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Meanings, meanings_free)

/* The slices must outlive the table. */
void meanings_add_macros(Meanings *meanings, const Source *source);
void meanings_add_declared(Meanings *meanings, Slice name, Slice text);
/* After this, any number of threads may read it. */
void meanings_settle(Meanings *meanings);

bool meanings_know(const Meanings *meanings, Slice word);
unsigned traits_of_word(const Meanings *meanings, Slice word);
/* In a member's declaration, any unknown name in a bound is taken for a macro. */
unsigned traits_of(const Meanings *meanings, Slice text, bool is_member);

bool looks_like_macro(Slice word);
bool has_all(unsigned traits, unsigned wanted);
