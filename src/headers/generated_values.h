/* Names the values of the configure step on which a unit's pads rest. */
#pragma once

#include "headers/pads.h"
#include "headers/request.h"
#include "clang/unit.h"

/* Adds to the job's `generated_values`, for the model's pads from that one on and for the types
 * that the contract names. The machine facts that were recomputed, and the macros that the contract
 * sets, are not among them. */
void generated_values_find(const HeaderJob *job, const Unit *unit, guint first_pad,
                           FileFilter *wanted);
