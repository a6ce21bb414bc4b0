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

/* Each reads its key of the contract. Paths are made absolute from `folder`, except the policy's
 * roots and plugins, which depend on the input. */
GPtrArray *dependencies_read(Arena *arena, const Node *root, const char *folder);
LinkPolicy *link_policy_read(Arena *arena, const Node *root, const char *folder);
GPtrArray *capabilities_read(Arena *arena, const Node *root, const char *folder);
