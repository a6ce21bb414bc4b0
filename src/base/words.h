/* Names and the words in them. */
#pragma once

#include "base/list.h"

#include <stdint.h>

/* Whether a name holds one of the space-separated lower-case `words`, taking underscores,
 * digits, punctuation and camelCase as word breaks: `__pad0` and `cachePad` both hold "pad". */
bool name_has_word(const char *name, const char *words);

/* Whether `text` equals one of the space-separated `words`. */
bool is_one_of(const char *text, const char *words);

/* Whether the text fits a pattern with * and ?. Either may hold any bytes. */
bool wildcard_matches(const char *pattern, const char *text);
bool wildcard_matches_any(const Strings *patterns, const char *text);

/* "; did you mean 'x'?" for the candidate nearest to `name`, or "" when none is near. */
const char *did_you_mean(const char *name, const GPtrArray *candidates);

/* "s" unless the count is one. */
const char *plural(uint64_t count);
