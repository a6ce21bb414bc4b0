/* What `abicheck show` prints as text. */
#pragma once

#include "model/outcome.h"
#include "report/terminal.h"

void show_text(Terminal *terminal, const Outcome *outcome);
