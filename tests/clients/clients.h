/* Seeded libraries, a change to each, and a program that uses all of the old interface. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    MOST_FIELDS = 10
};

/* A member or a parameter. Its meaning decides its value, whatever its name, type and place. */
typedef struct {
    int meaning; /* 0 for reserved room */
    const char *name;
    unsigned type;   /* in field_types */
    unsigned length; /* 0 when it is no array */
    unsigned width;  /* 0 when it is no bit-field */
    bool is_new;     /* an older program leaves it zero */
} Field;

typedef struct {
    Field at[MOST_FIELDS];
    unsigned count;
} Fields;

/* One small library. Every name in it starts with its own prefix. */
typedef struct {
    Fields members, parameters, callback;
    unsigned result_type, object_length;
    int limit, flag, enumerators[4];
    unsigned enumerator_count;
    int step; /* that inline code and the library both use */
    bool packed, by_value, has_extra, handle_moved;
} Library;

typedef struct {
    const char *name;
    bool is_real, is_pointer;
} FieldType;

extern const FieldType field_types[];
extern const unsigned field_type_count;

Library library_make(GRand *random);
/* Returns the change's name. */
const char *library_change(GRand *random, Library *library);

void write_header(GString *out, const Library *library, unsigned id);
void write_source(GString *out, const Library *library, unsigned id);
/* A function useID that returns 0 when all went well. */
void write_client(GString *out, const Library *library, unsigned id);
