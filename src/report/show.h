/* What `abicheck show` prints. */
#pragma once

#include "model/outcome.h"
#include "report/terminal.h"

void show_text(Terminal *terminal, const Outcome *outcome);
void show_json(GString *out, const Outcome *outcome);
