/* The work of `abicheck diff`. */
#pragma once

#include "run/release.h"

/* The new release's models become the outcome's. Returns that release. */
Release *diff_run(Run *run, const Strings *old_paths, const Strings *new_paths, GError **error);

/* Reports a release in which there is nothing to store or compare. */
void refuse_empty_release(Run *run, const Release *release, const char *name);
