/* Finds the exports whose types are not whole because the debug information omits a struct. */
#pragma once

#include "model/model.h"

/* Sets type_gap on each symbol whose type reaches one of `omitted`, a list of Type. */
void mark_omitted_structs(Model *model, const GPtrArray *omitted);
