/* Finds the files that may hold a pad, from their text alone. It only saves time: it errs towards
 * too many, and the parser decides. */
#pragma once

#include "base/parallel.h"
#include "base/source.h"

typedef enum {
    NO_CANDIDATE,
    MAY_ASSERT_SIZE,
    MAY_DECLARE_PAD,
} Candidacy;

typedef struct {
    GHashTable *candidates; /* a path, as it was given -> its Candidacy */
    GHashTable *asserting;  /* the real paths of those whose function bodies may assert a size */
} PadScan;

/* Adds those of `paths` that may hold a pad. The macros of any header among them count for all, and
 * so do those of the `dependencies`. */
bool scan_for_pads(Sources *sources, const Workers *workers, const Strings *paths,
                   const Strings *dependencies, const PadScan *out, GError **error);
