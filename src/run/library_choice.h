/* Which of the libraries in a release's folders programs link with. */
#pragma once

#include "run/release.h"

/* Adds those to `paths`, and settles the others in the ledger. Returns whether a link leads to one
 * that is not there. */
bool libraries_choose(Run *run, const Release *release, Strings *paths);
