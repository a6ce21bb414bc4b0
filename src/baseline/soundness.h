/* No compiler makes a type that holds itself, but an edited file can. Every walk over the model
 * relies on there being none. */
#pragma once

#include "model/model.h"

/* What is wrong with the model's types, or NULL. */
const char *types_unsound(const Model *model);
