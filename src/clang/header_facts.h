/* Configure's answers to which headers exist, given again for another system. */
#pragma once

#include "clang/setting.h"

/* The target's answer. `spelling` is the header's name, or what follows HAVE_ in the macro's. */
bool header_fact_holds(const Setting *setting, const char *spelling, bool on_host);

/* Many builds write no line for a header that they did not find. Notes each HAVE_*_H that the
 * source tests and that only the target's C library makes true, and returns whether one is new. */
bool header_facts_find_unwritten(Setting *setting, const Source *source);
