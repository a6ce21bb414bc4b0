/* Accounts for what a tree's build has not given: commands, and files that it should have made. */
#pragma once

#include "plan/project.h"

void enter_missing_commands(const Tree *tree, Ledger *ledger);

/* Refuses each header that a compiled source includes, and that nothing has or makes. */
void enter_ungenerated(const Project *project);

/* Fills the project's `unmade`. Such a file is reported at once where it may hold a pad or is
 * installed, and otherwise by report_unmade, when a unit turns out to include it. */
void enter_unmade(const Project *project, Outcome *outcome);
void report_unmade(const Project *project, const char *path, Outcome *outcome);
