/* The rules about pads. */
#pragma once

#include "model/finding.h"

typedef struct {
    const GPtrArray *rules; /* PadRule */
    int64_t min_free_bytes; /* for pads whose rule gives none */
} PadPolicy;

/* `models` are all the configurations and targets of a run: advice depends on them all. */
void check_pads(const GPtrArray *models, const PadPolicy *policy, Findings *out);

/* For a release that is only stored or compared with. One that is partial has its own findings. */
void check_pads_are_measured(const Model *model, Findings *out);
