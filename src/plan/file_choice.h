/* Lists a project's files, and chooses those that a run reads. */
#pragma once

#include "plan/project.h"

/* `exclude` has patterns of files to leave out, beside the contract's for every target. */
Project *project_open(Workspace *workspace, const Selection *selection, const Code *code,
                      const Purpose *purpose, const Strings *exclude, Outcome *outcome,
                      GError **error);
