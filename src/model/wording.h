/* The English for changes. */
#pragma once

#include "model/change.h"

/* A finding's message: it names no target, and ends with a comma where one must come before the
 * target. */
char *difference_in_words(const Difference *difference);

/* "parameter 2", or "result" for 0. Interned. */
const char *passed_name(uint32_t parameter);

/* "a, b, c and 9 more", with at most `shown` names before the count. */
char *some_names(const GPtrArray *names, guint shown);

/* Adds to a finding about a pad's room which members of its payload grew since `before`, the pad in
 * the release `since`. */
void describe_growth(Findings *findings, Finding *finding, const Pad *before, const Pad *after,
                     const char *since);
