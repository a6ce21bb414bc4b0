/* Decides which DIE describes each exported symbol. */
#pragma once

#include "binary/die.h"
#include "binary/symbols.h"

typedef struct {
    void *die;
    unsigned rank; /* 0 for none; a higher one wins, and then an earlier unit */
    guint unit;
    void *resolver; /* of an indirect function; the earliest unit's */
    guint resolver_unit;
} Match;

/* One thread's results. */
typedef struct {
    Match *matches;       /* one for each export */
    Dwarf_CU *known_unit; /* the last one that was asked whether it records types */
    bool records_types;
} Matching;

/* Read-only once made, so threads share it. */
typedef struct Matcher Matcher;

Matcher *matcher_new(Arena *arena, const GArray *exports);

/* Improves the matches with a subprogram or variable, if that records its type. */
void matcher_offer(const Matcher *matcher, Dwarf_Die *die, guint unit, Matching *matching);
/* Whether the entry is of the export's own code or data, and no mere declaration. */
bool match_is_definition(const Match *match);
void match_improve(Match *match, Match offered);
