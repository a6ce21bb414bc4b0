/* The ledger in the reports. */
#pragma once

#include "base/json.h"
#include "model/outcome.h"
#include "report/terminal.h"

/* "214 headers and 2 libraries; 3 files skipped; 1 excluded", and then the ledger's limits. */
char *coverage_scope(const Outcome *outcome);

/* Sets the keys `scope` and `coverage`. */
void coverage_add_json(json_t *document, const Outcome *outcome);

/* Every entry, with its state and reason. */
void coverage_print(Terminal *terminal, const Outcome *outcome);

/* The entry's name; for a file, its path as reports show it. */
const char *entry_shown_name(const Outcome *outcome, const Entry *entry);
