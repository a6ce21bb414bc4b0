/* What the parses so far have shown, and so which of a unit's declarations are still to be parsed.
 * One set serves the units of one language in one setting. */
#pragma once

#include "base/arena.h"
#include "headers/closure.h"
#include "headers/suspects.h"

typedef struct Witnesses Witnesses;

/* Lives as long as the arena. */
Witnesses *witnesses_new(Arena *arena, Lexicon *lexicon, bool is_cxx);

/* A unit of a tree, as the replay has read it. */
typedef struct {
    const Trace *trace;
    const bool *is_wanted; /* for each visit, whether pads count in its file */
    const char *dialect;   /* interned: its flags, but for those that only the preprocessor reads */
} ReplayedUnit;

/* Call it for every unit first. */
void witnesses_meet(Witnesses *witnesses, const ReplayedUnit *unit);
/* Takes a table of sized_names_find. Returns whether that makes any further declaration suspect. */
bool witnesses_mark(Witnesses *witnesses, GHashTable *names);

typedef struct {
    uint32_t visit;
    const Occurrence *occurrence;
    unsigned suspicion;
} Suspect;

typedef VECTOR(Suspect) Suspects;

/* Replaces `out` with those of the unit for which no parse stands, in order. */
void witnesses_find_open(Witnesses *witnesses, const ReplayedUnit *unit, Suspects *out);

/* Notes that a parse of the unit has shown these. A provisional one holds until it is withdrawn.
 * `closures` is NULL for C++. */
void witnesses_add(Witnesses *witnesses, const ReplayedUnit *unit, const Suspects *shown,
                   Closures *closures, bool is_provisional);
void witnesses_withdraw_provisional(Witnesses *witnesses);
