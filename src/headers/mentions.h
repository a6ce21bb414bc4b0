/* Finds the headers whose text mentions a name that the parser has given. */
#pragma once

#include "headers/request.h"

/* Adds those of the request's `other_headers` that no unit has read and that mention one of
 * `names`, a table for sized_names_find. A macro that mentions one becomes such a name too. */
void mentions_find(const HeaderJob *job, GHashTable *names, Strings *out);
