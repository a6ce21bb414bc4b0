/* Seeded C++ libraries, a change to each, and a program that uses all of the old interface. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Each text is put in the library's own namespace, whose name @ stands for. */
typedef struct {
    GString *header, *source;
} Side;

typedef struct {
    Side old, new;
    GString *client; /* defines use(), which returns 0 when all went well */
    const char *change;
    bool is_harmless;    /* for every program, so that a break is a false alarm */
    bool may_be_assumed; /* an assumption is warning enough, should the program misbehave */
} Case;

#define put g_string_append_printf

static inline unsigned below(GRand *random, unsigned limit)
{
    return (unsigned)g_rand_int_range(random, 0, (int)limit);
}

static inline bool one_in(GRand *random, unsigned count)
{
    return below(random, count) == 0;
}

static inline const char *any_scalar(GRand *random)
{
    static const char *const types[] = {"char", "short", "int", "long long", "float", "double"};
    return types[below(random, G_N_ELEMENTS(types))];
}

/* Bases, virtual functions and members of classes that programs use and derive from. */
void make_hierarchy_case(GRand *random, Case *out);
/* Special members of a class that is passed or returned by value. */
void make_value_case(GRand *random, Case *out);
/* Declarations of functions, and the enums and templates that they name. */
void make_function_case(GRand *random, Case *out);
