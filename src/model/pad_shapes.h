/* Finds pads in types alone, for debug information, which keeps no array bound's expression. */
#pragma once

#include "model/pad.h"

/* Adds the union pads, the structs that are one record and then an array named as padding, and
 * what `rules` (PadRule) name. Pads in the system's headers are left out. */
void model_find_pads_by_shape(Model *model, const GPtrArray *rules);
