/* The commented contract that `abicheck init` writes. */
#pragma once

#include "model/outcome.h"

/* Header paths are written relative to `folder`. */
void starter_contract(GString *out, const Outcome *outcome, const char *folder,
                      const Strings *flags);
