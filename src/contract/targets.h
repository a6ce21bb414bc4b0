/* The targets of a run: the shipped ones, with what a contract changes or adds. */
#pragma once

#include "contract/yaml.h"
#include "model/target.h"

typedef struct {
    GPtrArray *all;     /* Target */
    guint built_in;     /* how many of them, which come first, are shipped */
    Strings *c_library; /* the top-level names of the C library's headers */
} Targets;

/* The shipped targets. */
bool targets_load(Targets *targets, Arena *arena, GError **error);
/* `settings` is a contract's target_settings, or NULL; its paths are relative to `folder`. */
bool targets_apply(Targets *targets, Arena *arena, const Node *settings, const char *folder,
                   GError **error);

/* By triple, short name or multiarch name. The error suggests the nearest. */
const Target *targets_find(const Targets *targets, const char *name, GError **error);

/* Adds that target, or for "all" each shipped one, unless it is there. */
bool targets_add_named(const Targets *targets, const char *name, GPtrArray *out, GError **error);
/* Adds the host and its 32-bit sibling. */
bool targets_add_defaults(const Targets *targets, GPtrArray *out, GError **error);

/* Adds the setting, in place of one of its name. */
void macros_set(Arena *arena, GPtrArray *macros, MacroSetting setting);
/* The same for each setting under the map's `macros` key. */
bool macros_read(Arena *arena, const Node *map, bool shipped, GPtrArray *out, GError **error);
