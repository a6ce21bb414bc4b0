/* Finds the files that may hold a pad, from their text alone. It errs towards too many: the
 * parser decides. */
#pragma once

#include "base/parallel.h"
#include "base/source.h"

/* Adds those of `paths` that may hold a pad, in their order. Macros in any header among them count
 * for all. */
bool scan_for_pads(Sources *sources, const Workers *workers, const Strings *paths, Strings *out,
                   GError **error);
