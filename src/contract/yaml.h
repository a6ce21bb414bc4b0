/* A YAML document as a tree whose nodes know their place. */
#pragma once

#include "base/arena.h"
#include "model/type.h"

typedef enum {
    NODE_NULL,
    NODE_SCALAR,
    NODE_LIST,
    NODE_MAP,
} NodeKind;

typedef struct {
    NodeKind kind;
    const char *key; /* in the map that holds it */
    Place key_place, place;
    const char *text; /* of a scalar */
    bool quoted;
    GPtrArray *children; /* Node; empty for a scalar */
} Node;

/* Refuses a repeated key and a second document. An empty document is a null node. */
const Node *yaml_read(Arena *arena, const char *name, const char *text, size_t length,
                      GError **error);

/* These take a missing (NULL) node as an empty one, so that look-ups can be chained. */
const Node *node_get(const Node *map, const char *key);
const GPtrArray *node_children(const Node *node);
/* The interned scalar under `key`, or NULL. */
const char *node_text(const Node *map, const char *key);
bool node_flag(const Node *map, const char *key);
/* Adds the scalar, or the list of scalars, under `key`. */
void node_strings(const Node *map, const char *key, Strings *out);
bool node_integer(const Node *node, int64_t *value);

bool fail_at(GError **error, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);
