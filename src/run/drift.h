/* Runs what the contract says about dependencies, as part of `check` and `report`. */
#pragma once

#include "run/inputs.h"

bool contract_has_drift(const Contract *contract);

/* A part that cannot run is a finding, and does not stop the others. */
void drift_run(Run *run, const Inputs *inputs);
