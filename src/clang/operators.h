/* Which operator an expression has. */
#pragma once

#include "clang/translation.h"

/* Its interned spelling; empty for any other expression than a binary or prefix one, and where an
 * old libclang leaves it unknown. */
const char *operator_of(const Translation *parsed, CXCursor expression);
