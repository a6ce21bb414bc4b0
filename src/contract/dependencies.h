/* What a contract says about the libraries below the project. */
#pragma once

#include "contract/yaml.h"
#include "model/dependency.h"

typedef struct {
    const char *name;
    const char *reference; /* NULL when not given */
    Strings *against;
    Strings *sources;  /* patterns; empty for the contract's */
    GPtrArray *probes; /* MacroSetting: a configure macro, and the need that it tests for */
} Dependency;

typedef struct {
    Strings *roots, *plugins, *forbid, *library_path;
    const char *sysroot; /* may be NULL */
} LinkPolicy;

typedef struct {
    const char *macro;
    Strings *headers;
    Answer expected;    /* ANSWER_UNKNOWN for any */
    const char *prefix; /* may be NULL */
} CapabilityRule;

LinkPolicy *link_policy_new(Arena *arena);

/* Each adds one contract's settings to those of the contracts before it, with paths made absolute
 * from `folder`. The caller adds those that depend on the input: a dependency's sources, and the
 * policy's roots and plugins. */
Dependency *dependency_read(Arena *arena, const Node *node, const char *folder,
                            GPtrArray *dependencies);
void link_policy_read(const Node *node, const char *folder, LinkPolicy *policy);
void capabilities_read(Arena *arena, const Node *root, const char *folder, GPtrArray *capabilities);
