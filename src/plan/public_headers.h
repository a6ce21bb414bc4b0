/* Which headers of a folder or a tree clients include. */
#pragma once

#include "plan/project.h"

/* Fills the project's public and unread headers, where the contract does not list them. */
void guess_public_headers(Project *project);

/* Whether its tree installs each of its public headers. */
bool installs_all_public(const Project *project);

/* Accounts for the headers that the contract lists and the parser cannot be given. */
void note_listed_headers(Project *project);

/* Says in the scope line how they were chosen, and lists them in the log. */
void state_public_headers(const Project *project, Outcome *outcome);
