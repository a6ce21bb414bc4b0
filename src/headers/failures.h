/* What the errors of a header that does not parse alone say about it. */
#pragma once

#include "clang/unit.h"

/* Whether its message matches the regular expression. */
bool error_says(const ParseError *error, const char *pattern);
/* The name in its first quotes, without a keyword; empty when there is none. */
char *error_quoted_name(const ParseError *error);
/* The condition that an #error stands under; its own line where there is none, and NULL for any
 * other error. */
const Directive *error_guard(const Unit *unit, const ParseError *error);
/* The first macro that such a condition tests; empty where there is none. `guard` may be NULL. */
Slice guard_macro(const Directive *guard);

/* For a unit that was read as C: whether it surely is C++, and whether that is worth a try. */
bool failure_shows_cxx(const Unit *unit);
bool failure_may_be_cxx(const Unit *unit);

/* For one that was read as C++: the -std= flag that its errors suggest, or NULL. */
const char *failure_standard(const Unit *unit);

/* Whether the unit's first error is an #error. */
bool failure_is_request(const Unit *unit);
