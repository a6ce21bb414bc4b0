/* Describes a target's compiler under a project's flags. It is asked where it is installed;
 * elsewhere gcc's table stands in. */
#pragma once

#include "clang/compiler.h"

/* Safe to use from any thread. Each description is made once. */
Compiler *compiler_for(const Target *target, const Flags *flags, GError **error);
