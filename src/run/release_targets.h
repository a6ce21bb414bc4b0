/* The targets and configurations for which a release's headers are read. */
#pragma once

#include "run/release.h"

/* Fills the release's `built_for`. */
void release_find_built_for(const Release *release);

/* `other` is the release that it is compared with, or NULL. Neither is changed. */
const Selection *release_selection(const Release *release, const Release *other, GError **error);
