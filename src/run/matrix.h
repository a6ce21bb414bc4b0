/* Reads headers for every configuration and target, in parallel. */
#pragma once

#include "run/inputs.h"

/* Adds one model for each configuration and target, and to `pad_rules` those of the contract's
 * that apply to the input. What could not be read is in the outcome's findings. */
bool matrix_read(Run *run, const Inputs *inputs, GPtrArray *models, GPtrArray *pad_rules,
                 GError **error);
