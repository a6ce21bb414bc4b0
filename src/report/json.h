/* The outcome as one JSON document; docs/formats.md describes it. */
#pragma once

#include "model/outcome.h"

void json_outcome(GString *out, const Outcome *outcome);
