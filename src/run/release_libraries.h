/* The libraries of a release. */
#pragma once

#include "run/release.h"

/* Reads the libraries of the releases that have code, after their headers, or else of those that
 * have only binaries. All are read at once. */
bool releases_add_libraries(const GPtrArray *releases, bool with_code, GError **error);
