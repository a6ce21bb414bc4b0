/* Finds the commits that changed each pad since a revision. */
#pragma once

#include "run/since.h"

/* Fills the outcome's growths from the models (Model) of the revision and of today. */
bool commits_trace(const Since *since, const GPtrArray *old, const GPtrArray *new, GError **error);
