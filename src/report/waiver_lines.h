/* The contract lines that would waive what keeps a run from passing. */
#pragma once

#include "model/outcome.h"
#include "report/terminal.h"

/* With `errors` false, only for what could not be checked. */
void print_waivers(Terminal *terminal, const Outcome *outcome, bool errors);

/* The line of a contract that settles these findings' assumption, which is the first one's. */
char *settling_line(const GPtrArray *findings);
