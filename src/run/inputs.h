/* Tells what each path on the command line is. */
#pragma once

#include "run/run.h"

typedef struct {
    Code code;
    Strings *binaries;
    Strings *baselines; /* files */
} Inputs;

bool inputs_sort(Run *run, const Strings *paths, Inputs *inputs, GError **error);
