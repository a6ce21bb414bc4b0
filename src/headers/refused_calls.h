/* A compiler refuses the call of a function with the attribute `error`, unless it can drop that
 * code. So `if (sizeof(T) > N) too_big();` asserts a size, as the kernel's BUILD_BUG_ON does. Only
 * the optimiser knows what it drops. The tokens tell which units have such a call, and the target's
 * compiler then compiles those. */
#pragma once

#include "headers/request.h"
#include "headers/suspects.h"
#include "clang/unit.h"

/* Call it for each declaration in turn. `is_own` says that pads count in its file. */
void marks_add_refused(Marks *marks, const Declaration *declaration, bool is_own);
/* Whether it may get code, and call one of those. */
bool may_make_refused_call(const Marks *marks, const Declaration *declaration, bool is_cxx);

/* Reports each call that the compiler refuses. Fails where the unit needs a compiler that is
 * missing, or that stops at something else. */
bool refused_calls_report(const HeaderJob *job, const Unit *unit, FileFilter *own, GError **error);
