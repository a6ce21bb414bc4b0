/* The work of `abicheck probe`. */
#pragma once

#include "run/run.h"

typedef struct {
    const char *prefix;   /* adds its include and library folders; may be NULL */
    const char *function; /* the query to call; NULL to run nothing */
    unsigned seconds;
} ProbeOptions;

/* `wishes` are CapabilityRule. */
bool probe_run(Run *run, const GPtrArray *wishes, const ProbeOptions *options, GError **error);
