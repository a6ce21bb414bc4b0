/* The work of `abicheck links`. */
#pragma once

#include "run/run.h"

/* Relative paths in the policy are taken from the current folder. */
bool links_run(Run *run, const LinkPolicy *policy, GError **error);
