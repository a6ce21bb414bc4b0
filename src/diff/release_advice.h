/* What the changes mean for the library's version numbers. */
#pragma once

#include "model/outcome.h"

/* Fills the outcome's advice from its comparisons. */
void advise_on_release(Outcome *outcome);
