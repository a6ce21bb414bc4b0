/* The work of `abicheck check`. */
#pragma once

#include "run/run.h"

typedef struct {
    bool verify;
    bool every_file;
    const char *baseline; /* NULL for the contract's */
} CheckOptions;

bool check_run(Run *run, const CheckOptions *options, GError **error);
