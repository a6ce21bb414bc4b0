/* Runs what the contract says about dependencies, as part of `check` and `report`. */
#pragma once

#include "run/inputs.h"

/* A part that cannot run is a finding, and does not stop the others. */
void drift_run(Run *run, const Inputs *inputs);

/* What is built lies in `base`, which may be NULL; anything else is beside the contract. */
Strings *drift_locate(Run *run, const Strings *paths, const char *base);

/* Whether the input is install folders and nothing asks for their pads. The headers in one are of
 * many packages, and nobody has given their flags. */
bool is_bare_install(const Run *run, const Inputs *inputs);

/* Refuses a command line with several targets, since a prefix is built for one. */
bool drift_has_one_target(const Run *run, GError **error);
