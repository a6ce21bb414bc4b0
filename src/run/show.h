/* The work of `abicheck show`. */
#pragma once

#include "run/run.h"

bool show_run(Run *run, const char *name, GError **error);
