/* The work of `abicheck diff`. */
#pragma once

#include "run/release.h"

/* The new release's models become the outcome's. Returns that release. */
Release *diff_run(Run *run, const ReleaseOptions *old_options, const ReleaseOptions *new_options,
                  GError **error);
