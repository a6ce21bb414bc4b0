/* The work of `abicheck baseline`. */
#pragma once

#include "run/run.h"

typedef struct {
    const char *destination; /* a folder, or one .json file; NULL for baselines/PROJECT/RELEASE */
    const char *release;     /* may be NULL */
    bool force;
} StoreOptions;

/* Writes nothing unless all of the input could be read and no stored file would be lost. */
bool store_run(Run *run, const StoreOptions *options, GError **error);
