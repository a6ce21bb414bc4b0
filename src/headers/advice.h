/* What the user can do about an error of the parser. */
#pragma once

#include "clang/unit.h"

const char *failure_advice(const Unit *unit, const ParseError *error);
