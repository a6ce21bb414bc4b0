/* A type's layout as rows: members, holes and tail padding, in order. */
#pragma once

#include "base/arena.h"
#include "base/list.h"
#include "model/type.h"

typedef enum {
    ROW_MEMBER,
    ROW_HOLE,
    ROW_TAIL,
} RowKind;

typedef struct {
    RowKind kind;
    const char *name; /* "a.b" in a nested type; for a hole or tail, the name of what precedes it */
    const char *key;  /* the same for the same row on every target */
    const Type *type; /* NULL for a hole or tail */
    uint64_t offset_bits, size_bits;
    unsigned depth;
    Member member; /* as its own record has it; all zero for a hole or tail */
} Row;

/* Members of anonymous members stand in their place. With `expand`, a named member that is a
 * record is followed by its own members. */
GPtrArray *layout_rows(Arena *arena, const Type *type, bool expand);

/* The function in each slot of a class's own vtable. Empty where that is not known. */
Strings *vtable_rows(Arena *arena, const Type *type);

/* Lines several layouts' rows up by key. Each result is an array of one Row or NULL for each. */
GPtrArray *align_rows(Arena *arena, const GPtrArray *layouts);

/* "12", or "12:3" for bit 3 of byte 12; "8", or "5 bits". */
const char *row_offset_text(Arena *arena, const Row *row);
const char *row_size_text(Arena *arena, const Row *row);
/* Whether two rows, either of which may be NULL, differ in place or size. */
bool rows_differ(const Row *a, const Row *b);

/* A line of two layouts side by side. */
typedef struct {
    const Row *old, *new;
    char mark;    /* +, -, * or a space */
    guint folded; /* when not 0, it stands for that many rows */
} ChangedRow;

/* At most `most_rows` ChangedRow around the changes, and folded ones for the rest. */
GPtrArray *changed_rows(Arena *arena, const Type *old, const Type *new, guint most_rows);
