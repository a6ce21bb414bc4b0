/* The pads of a run as rows, tightest first, for the headroom tables of every format. */
#pragma once

#include "model/outcome.h"

/* One Pad for each row: its tightest figures in `configuration`, or in all when that is NULL. */
GPtrArray *headroom_rows(const Outcome *outcome, const char *configuration);

/* The row's tightest figures on one target, or NULL where the target has no such pad. */
const Pad *headroom_cell(const Outcome *outcome, const char *configuration, const char *target,
                         const Pad *row);

/* The same among any models. A NULL configuration or target stands for all. */
const Pad *tightest_pad(const GPtrArray *models, const char *configuration, const char *target,
                        const Pad *row);

/* The model that has those figures, or NULL. */
const Model *tightest_model(const GPtrArray *models, const char *configuration, const char *target,
                            const Pad *row);

/* A column heading: the triple without "-linux-gnu" and its like. */
const char *target_heading(const char *target);
