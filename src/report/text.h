/* The outcome for a person at a terminal. */
#pragma once

#include "model/outcome.h"
#include "report/terminal.h"

/* With `unchecked` false, what could not be checked is left to text_unchecked. */
void text_outcome(Terminal *terminal, const Outcome *outcome, bool unchecked);
void text_unchecked(Terminal *terminal, const Outcome *outcome);
