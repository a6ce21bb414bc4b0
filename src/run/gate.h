/* The work of `abicheck check`. */
#pragma once

#include "run/run.h"

typedef struct {
    bool verify;
    const char *baseline; /* NULL for the contract's */
} GateOptions;

bool gate_run(Run *run, const GateOptions *options, GError **error);
