/* A compiler refuses the call of a function with the attribute `error`, unless it can drop that
 * code. So `if (sizeof(T) > N) too_big();` asserts a size, as the kernel's BUILD_BUG_ON does. Only
 * the optimiser knows what it drops. The tokens tell which units have such a call, and the target's
 * compiler then compiles those. */
#pragma once

#include "headers/suspects.h"
#include "clang/unit.h"

/* Marks the functions that it declares with the attribute. */
void marks_add_refused(Marks *marks, const Declaration *declaration);
/* Then marks the static inline functions among the project's declarations that lead to those. The C
 * library's guard its buffers in this way, which is no assertion of the project's. */
void marks_follow_refused(Marks *marks, const GPtrArray *own);
/* Whether it may get code, and call one of those. */
bool may_make_refused_call(const Marks *marks, const Declaration *declaration, bool is_cxx);
bool unit_may_make_refused_call(const Unit *unit, FileFilter *wanted);
