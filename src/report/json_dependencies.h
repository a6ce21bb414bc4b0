/* The JSON report's part about dependencies. */
#pragma once

#include "base/json.h"
#include "model/outcome.h"

/* Adds the keys "dependencies", "libraries" and "capabilities", where the run has any. */
void json_add_dependencies(json_t *document, const Outcome *outcome);

json_t *json_strings(const Strings *strings);
