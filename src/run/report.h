/* The work of `abicheck report`. */
#pragma once

#include "run/run.h"

typedef struct {
    const char *against; /* may be NULL */
    const char *release; /* the name to show; may be NULL */
} ReportOptions;

bool report_run(Run *run, const ReportOptions *options, GError **error);
