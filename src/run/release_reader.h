/* Turns any input into a release, for every command. */
#pragma once

#include "run/release.h"

/* Sorts its paths, and reads the baselines among them. */
Release *release_open(Run *run, const ReleaseOptions *options, GError **error);

/* Reads the rest of a release, and at the same time that of the `earlier` one which it will be held
 * against. That may be NULL. */
bool release_finish(Release *release, Release *earlier, GError **error);

/* Both steps, for a release by itself. */
Release *release_read(Run *run, const ReleaseOptions *options, GError **error);
