/* The libraries of a release. */
#pragma once

#include "plan/matrix.h"
#include "run/release.h"

/* Reads one binary for its interface. */
Model *release_read_library(Run *run, const ReleaseOptions *options, const char *path,
                            const Visibility *visibility, GError **error);

/* Makes the targets of a prefix's libraries the release's, unless the user has stated others. */
bool release_follow_libraries(Run *run, Release *release, GError **error);

/* Reads the libraries in the release's folders, and those named beside them, into the models of
 * their targets. A release with no headers gets a model for them. */
bool release_add_libraries(Run *run, Release *release, const Matrix *matrix, GError **error);
