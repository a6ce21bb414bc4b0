/* Confirms the figures by a route that shares nothing with libclang or the DWARF reader: the
 * target's real compiler lays the types out, and pahole reads them back. */
#pragma once

#include "headers/request.h"
#include "clang/unit.h"

/* Verifies the pads from `first_pad` on, and the types from `first_type` on. */
void verify_unit(const HeaderJob *job, const Unit *unit, guint first_type, guint first_pad);
