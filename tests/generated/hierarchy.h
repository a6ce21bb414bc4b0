/* Makes small C++ class hierarchies from a seed. Each is valid C++17 and C++20. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    MOST_CLASSES = 6,
    MOST_BASES = 3,
};

typedef struct {
    const char *name; /* as a baseline has it */
    const char *declaration;
    const char *call; /* through `p`, or `c` which points to const */
} Signature;

/* The virtual functions that a class may declare; a NULL name ends them. */
extern const Signature signatures[];

typedef struct Class Class;
struct Class {
    const char *name;     /* with its namespace, and without template arguments */
    const char *spelling; /* with both */
    const Class *bases[MOST_BASES];
    unsigned base_count;
    GPtrArray *fields, *bitfields; /* names; those of bit-fields are unique in a header */
    unsigned declared;             /* a bit for each signature; the destructor may be implicit */
    bool is_dynamic;

    /* The rest keeps the classes that derive from it valid. Masks have a bit for each signature. */
    unsigned known, of_virtual_bases, overrides_in_virtual_bases;
    unsigned copies[MOST_CLASSES]; /* of each class, itself too, outside its virtual bases */
    bool has_virtual_base[MOST_CLASSES];
    unsigned result; /* how far it has narrowed the covariant result */
    bool may_be_abstract;
};

typedef struct {
    GString *text;
    GStringChunk *strings;
    Class classes[MOST_CLASSES];
    unsigned count;
} Hierarchy;

GPtrArray *hierarchies_new(guint32 seed, guint32 batch, unsigned count);
/* It declares a pointer to each class, which it defines where DEFINE is defined. */
char *hierarchies_header(const GPtrArray *hierarchies);
