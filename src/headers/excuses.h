/* Why a header that does not parse may be left out without failing the run. */
#pragma once

#include "headers/request.h"
#include "clang/unit.h"

/* Why no C client on this target can include it, as a clause; NULL where one should be able to. */
const char *failure_excuse(const HeaderJob *job, const Unit *unit, const char *header);
