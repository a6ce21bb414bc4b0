/* The commits that changed each pad, for people and as JSON. */
#pragma once

#include "model/growth.h"
#include "model/outcome.h"

#include <jansson.h>

/* The Growth list: with `all` every one, else each pad's on the target and configuration where it
 * is tightest. */
GPtrArray *growths_to_show(Arena *arena, const Outcome *outcome, bool all);

char *growth_title(const Growth *growth);

/* A short id, or a word for what is not committed. Interned. */
const char *step_name(const GrowthStep *step);

/* The subject, the members, and what is special about it. */
char *step_in_words(const GrowthStep *step);

/* A Listing for each of growths_to_show. */
GPtrArray *commit_listings(Arena *arena, const Outcome *outcome, bool all);

json_t *commits_json(const Outcome *outcome);
