/* Writes an outcome where the command line asked, and gives the exit status. */
#pragma once

#include "cli/command.h"

typedef bool (*Work)(Run *run, void *context, GError **error);

/* Sets up a run, does the work and reports. A failure of the work is reported as a finding, so
 * that every format says that the run was incomplete. */
int run_and_report(const Arguments *arguments, OutcomeKind kind, Work work, void *context);
