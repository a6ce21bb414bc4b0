/* One release of a library, from whatever input: what baseline stores and diff compares. */
#pragma once

#include "run/inputs.h"

typedef struct {
    Inputs inputs;
    GPtrArray *models;    /* Model, with settled interfaces */
    GPtrArray *pad_rules; /* PadRule: those that apply to it */
    Strings *unread;      /* the contract's wrappers that this input was not asked for */
} Release;

/* Reads the binaries and baselines among `paths`, which have their own targets. */
Release *release_open(Run *run, const Strings *paths, GError **error);

/* Reads its headers, if it has any, for the run's targets. */
bool release_read_headers(Run *run, Release *release, GError **error);

Release *release_read(Run *run, const Strings *paths, GError **error);

/* The contract's wrappers that are not required by `applied` (PadRule). */
Strings *unread_wrappers(Run *run, const GPtrArray *applied);
