/* A forest of classes. Each is the direct base of at most one later class. */
#pragma once

#include "clients/cxx/cases.h"

enum {
    CLASS_COUNT = 5,
    MOST_PARTS = 5,
    NO_HEIR = 0, /* the first class derives from none */
};

/* A member or a virtual function. Its meaning decides its name and its value. */
typedef struct {
    unsigned meaning;
    const char *type; /* of a member */
    bool is_inline;   /* of a function */
    bool is_new;      /* an older program does not set it */
} Part;

typedef struct {
    Part at[MOST_PARTS];
    unsigned count;
} Parts;

typedef struct {
    Parts members, virtuals;
    Part override; /* of a base's function; its meaning is 0 for none */
    unsigned heir;
    bool is_virtual_base, reverses_bases;
    bool has_constructor, has_virtual_destructor, has_private_members;
    bool is_final;
    bool is_closed; /* only the library makes one */
} Shape;

typedef struct {
    Shape at[CLASS_COUNT];
} Hierarchy;

/* Fills `bases` in the order of declaration, and returns their count. */
unsigned hierarchy_bases(const Hierarchy *hierarchy, unsigned class, unsigned *bases);

void write_hierarchy(const Side *out, const Hierarchy *hierarchy);
void write_hierarchy_client(GString *out, const Hierarchy *hierarchy);
