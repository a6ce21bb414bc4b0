/* Stored baselines as input. */
#pragma once

#include "run/run.h"

/* Adds the baseline files that `path` is or holds. Returns false when it is something else. */
bool baselines_find(const char *path, Strings *files);

/* Reads them, in order of configuration and target. Those that the command line's targets and
 * configurations leave out are dropped. With `one_release`, two of one target and configuration
 * are an error. */
bool baselines_read(Run *run, const Strings *files, bool one_release, GPtrArray *models,
                    GError **error);

/* Reports each target and configuration that the run was told to expect and no model is for. */
void refuse_undelivered(Run *run, const GPtrArray *models);

/* NULL where there is none. A NULL configuration stands for any. */
const Model *model_for(const GPtrArray *models, const char *configuration, const char *target);

/* The contract's pad rules for a baseline, which does not say whether a pad that it lacks was
 * excluded when it was made. */
GPtrArray *stored_pad_rules(Run *run);
