/* The commented contract that `abicheck init` writes. */
#pragma once

#include "model/outcome.h"

/* Header paths are written relative to `folder`. */
void starter_contract(GString *out, const Outcome *outcome, const char *folder,
                      const Strings *flags);

/* Appends the text as a YAML scalar, quoted where it needs to be. */
void yaml_append_scalar(GString *out, const char *text);
