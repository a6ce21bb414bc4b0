/* Finds the files that may hold a pad, from their text alone. It only saves time: it errs towards
 * too many, and the parser decides. */
#pragma once

#include "base/arena.h"
#include "base/parallel.h"
#include "base/source.h"

typedef enum {
    NO_CANDIDATE,
    MAY_ASSERT_SIZE,
    MAY_DECLARE_PAD,
} Candidacy;

typedef struct PadFilter PadFilter;

/* The macros of the `headers` count for every file. Lives as long as the arena. */
const PadFilter *pad_filter_new(Arena *arena, Sources *sources, const Workers *workers,
                                const Strings *headers);

typedef struct {
    GHashTable *candidates; /* a path, as it was given -> its Candidacy */
    GHashTable *asserting;  /* the real paths of those whose function bodies may assert a size */
} PadScan;

/* Adds those of `paths` that may hold a pad. */
bool pad_filter_scan(const PadFilter *filter, const Workers *workers, const Strings *paths,
                     const PadScan *out, GError **error);
/* The same for one file, from any thread. */
Candidacy pad_filter_judge(const PadFilter *filter, const char *path);
