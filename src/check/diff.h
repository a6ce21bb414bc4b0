/* Compares two releases. Both models' interfaces must be settled. */
#pragma once

#include "model/outcome.h"

/* Adds the findings, and fills in the comparison's verdict. */
/* `unread` lists wrappers that the new side was not asked to read. */
void diff_models(Comparison *comparison, const Strings *unread, bool symbols_only, Findings *out);
