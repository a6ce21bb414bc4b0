/* Every command of a tree as the replay has read it, for one configuration and target. */
#pragma once

#include "headers/request.h"
#include "headers/witnesses.h"

typedef struct {
    const SourceCommand *command;
    const Flags *flags; /* that the parser gets; NULL where it cannot read the language */
    ReplayedUnit replayed;
    Witnesses *witnesses;
    uint32_t suspect_count;
} TreeUnit;

typedef struct {
    GPtrArray *units; /* TreeUnit */
    Witnesses *of_c, *of_cxx;
    /* The real paths of the files that must be parsed whatever the replay has found in them: those
     * that were named, and those that may hold a pad behind something that it has not understood.
     */
    GHashTable *required;
} ReplayedTree;

/* Lives as long as the setting. Fills the job's `replayed`, and reports what is past a limit. */
ReplayedTree tree_replay(const HeaderJob *job, Setting *setting);
