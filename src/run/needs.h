/* The work of `abicheck needs`, for one dependency. */
#pragma once

#include "run/inputs.h"

bool needs_run(Run *run, const Inputs *inputs, const Dependency *dependency, GError **error);
