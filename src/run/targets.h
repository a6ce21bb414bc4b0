/* What this machine lacks for a target. */
#pragma once

#include "model/target.h"

/* Adds a text for each missing thing, with its fix. Returns whether C headers can be read. */
bool target_add_lacking(const Target *target, Strings *out);
