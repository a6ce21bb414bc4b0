/* Errors travel as GError. A message names the place, the cause and the fix. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets *error and returns false, so that a caller can `return fail(...)`. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same for a function that returns a pointer. */
#define fail_null(...) (fail(__VA_ARGS__), NULL)
