/* The libraries of a release. */
#pragma once

#include "plan/matrix.h"
#include "run/release.h"

/* Makes the targets of a prefix's libraries the release's, unless the user has stated others. */
bool release_follow_libraries(Run *run, Release *release, GError **error);

/* Reads the libraries of the sides that have code, after their headers, or else of those that have
 * only binaries. All are read at once. */
bool releases_add_libraries(const Side *sides, size_t count, bool with_code, GError **error);
