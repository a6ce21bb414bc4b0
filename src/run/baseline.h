/* The work of `abicheck baseline`. */
#pragma once

#include "run/run.h"

typedef struct {
    const char *destination; /* a folder, or one .json file; NULL for baselines/PROJECT/RELEASE */
    const char *release;     /* may be NULL */
    bool force;
} BaselineOptions;

/* Writes nothing unless all of the input could be read and no stored file would be lost. */
bool baseline_run(Run *run, const BaselineOptions *options, GError **error);
