/* Settles the layouts that gcc and clang dispute by asking the target's gcc. */
#pragma once

#include "headers/reader.h"
#include "headers/unit.h"

/* Each disputed type from `first_type` on gets gcc's figures, or becomes unknown. */
void arbitrate(const HeaderJob *job, const Unit *unit, guint first_type);
