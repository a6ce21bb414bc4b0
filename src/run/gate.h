/* The work of `abicheck check`. */
#pragma once

#include "run/run.h"

bool gate_run(Run *run, bool verify, GError **error);
