/* Decides which DIE describes each exported symbol. */
#pragma once

#include "binary/debug_info.h"
#include "binary/symbols.h"

typedef struct {
    void *die;
    unsigned rank; /* 0 for none; a higher one wins, and then an earlier unit */
    guint unit;
} Match;

/* Read-only once made, so threads share it. */
typedef struct Matcher Matcher;

Matcher *matcher_new(Arena *arena, const GArray *exports);

/* Improves `matches`, which has one entry for each export, with a subprogram or variable. */
void matcher_offer(const Matcher *matcher, Dwarf_Die *die, guint unit, Match *matches);
void match_improve(Match *match, Match offered);
