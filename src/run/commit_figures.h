/* Measures the pads that have changed since a revision, at the commits in between. */
#pragma once

#include "model/growth.h"
#include "run/since.h"

/* One pad at one commit. */
typedef struct {
    bool known;
    uint64_t payload_bytes, pad_bytes;
    GPtrArray *parts;
} Figures;

Figures figures_of(Arena *arena, const Pad *pad);

typedef struct {
    const Since *since;
    Arena *arena;
    GPtrArray *growths; /* Growth */
    Code code;          /* narrowed to the files with those pads */
    GHashTable *files;  /* the real paths that their units have read */
} Gauge;

/* Finds the pads that differ between the models (Model) of the revision and of today. */
Gauge gauge_new(const Since *since, const GPtrArray *olds, const GPtrArray *news);

/* The files of one commit, with the flags and the generated files of one end of the history. */
typedef struct {
    const char *commit; /* NULL for the working files */
    Workspace *end;
    Figures *figures; /* one for each growth; NULL until it is measured */
} Snapshot;

/* Fills a Snapshot list, and adds the files that those read to the gauge's. */
void gauge_measure(const Gauge *gauge, const GPtrArray *snapshots);
/* Fills it with today's figures, if no file that the pads rest on differs from today's. */
bool gauge_take_todays(const Gauge *gauge, Snapshot *snapshot);
