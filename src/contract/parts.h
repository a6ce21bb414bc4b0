/* The files that one contract is made of: those that were named, and those that they extend. */
#pragma once

#include "contract/yaml.h"

typedef struct {
    const char *path;   /* as messages show it */
    const char *folder; /* what its paths are relative to */
    bool shipped;
    const Node *root; /* meets the schema */
} ContractPart;

/* Each adds to `parts` what the contract extends, and then the contract. One that is there already
 * keeps its place. `name` is a file, or a shipped contract's name. */
bool parts_add_named(Arena *arena, GPtrArray *parts, const char *name, GError **error);
bool parts_add_text(Arena *arena, GPtrArray *parts, const char *path, const char *text,
                    size_t length, GError **error);
