/* The last step of every command's work. */
#pragma once

#include "run/run.h"

/* Settles the places and applies the contract's waivers, once the findings are all there. */
void run_finish(Run *run);
