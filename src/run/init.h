/* The work of `abicheck init`. */
#pragma once

#include "report/starter.h"
#include "run/run.h"

/* Finds what the contract is to say. The pads become the outcome's. */
bool init_run(Run *run, Starter *starter, GError **error);
