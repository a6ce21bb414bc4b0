/* Holds what the header reader did against what it was asked to do, and settles the ledger. */
#pragma once

#include "headers/request.h"
#include "plan/project.h"

/* Once the users of every header with a pad are found: each command either is one of them, gives
 * the headers the same meaning as one, or has been refused. */
void account_for_commands(const Project *project);

/* For one configuration and target, once its job is done. */
void account_for_job(const Project *project, const HeaderJob *job, Outcome *outcome);
