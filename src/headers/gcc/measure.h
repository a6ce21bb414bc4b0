/* Settles the layouts that gcc and clang dispute by asking the target's gcc. */
#pragma once

#include "headers/request.h"
#include "clang/unit.h"

/* Each disputed type from `first_type` on gets gcc's figures, or becomes unknown. */
void measure_with_gcc(const HeaderJob *job, const Unit *unit, guint first_type);
