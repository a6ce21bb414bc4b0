/* Errors travel as GError. A message names the place, the cause and the fix, and is for people:
 * code that treats one cause apart asks for the error's code. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    ERROR_GENERAL,
    ERROR_UNSUPPORTED, /* the input may be sound, but is of a kind that is not read */
} ErrorCode;

/* Sets *error and returns false, so that a caller can `return fail(...)`. */
bool fail_with(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define fail(error, ...) fail_with(error, ERROR_GENERAL, __VA_ARGS__)

/* The same for a function that returns a pointer. */
#define fail_null(...) (fail(__VA_ARGS__), NULL)

/* False for NULL, and for an error of a library. */
bool error_is(const GError *error, ErrorCode code);
