/* The parts of the text report that are about two releases. */
#pragma once

#include "report/group.h"
#include "report/terminal.h"

/* The finding's old and new layout, side by side. Long runs of equal rows are folded. */
void print_layouts(Terminal *terminal, const Finding *finding);

/* Each target's verdict, and the advice on version numbers. */
void print_comparisons(Terminal *terminal, const Outcome *outcome);
