/* The work of `abicheck report`. */
#pragma once

#include "run/run.h"

typedef struct {
    const char *against; /* may be NULL */
    const char *release; /* the name to show; may be NULL */
} PublishOptions;

bool publish_run(Run *run, const PublishOptions *options, GError **error);
