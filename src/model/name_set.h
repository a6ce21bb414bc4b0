/* Many names of types, as type_name_matches takes them, tried all at once. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

typedef struct {
    GHashTable *plain; /* the name without its keyword */
    Strings *wild;
} NameSet;

NameSet name_set_new(Arena *arena);
/* `pattern` may be NULL, and must outlive the set. */
void name_set_add(NameSet *set, const char *pattern);
bool name_set_matches(const NameSet *set, const char *name);
