/* The functions and objects that headers declare. */
#pragma once

#include "headers/pads.h"

/* Adds a symbol for each external object whose type is one of these sites' wrappers. */
void declare_wrapped_objects(Importer *importer, const GPtrArray *sites);
