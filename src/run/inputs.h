/* Tells what each path on the command line is. */
#pragma once

#include "contract/tree.h"
#include "run/run.h"

typedef struct {
    Tree *tree;       /* at most one */
    Strings *folders; /* plain folders of headers */
    Strings *headers;
    Strings *binaries;
    Strings *baselines; /* files */
} Inputs;

bool inputs_have_headers(const Inputs *inputs);

bool inputs_sort(Run *run, const Strings *paths, Inputs *inputs, GError **error);

/* Opens each build tree once in a run. */
Tree *run_tree(Run *run, const char *folder, GError **error);
