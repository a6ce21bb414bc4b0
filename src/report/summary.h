/* What every format for people says first. */
#pragma once

#include "report/group.h"

/* "openmpi 4.1.4", as far as that is known; "" when nothing is. */
char *summary_subject(const Outcome *outcome);

/* "9 pads on 2 targets; 1 error; 2 warnings". `groups` are the outcome's. */
char *summary_counts(const Outcome *outcome, const GPtrArray *groups);

/* Whether the finding is a difference between the two releases. */
bool is_about_change(const Outcome *outcome, const Finding *finding);
