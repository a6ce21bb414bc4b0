/* What `abicheck show` prints. */
#pragma once

#include "base/json.h"
#include "model/outcome.h"
#include "report/terminal.h"

void show_text(Terminal *terminal, const Outcome *outcome);
json_t *shown_type_json(const Outcome *outcome, const ShownType *shown);
void show_json(GString *out, const Outcome *outcome);
