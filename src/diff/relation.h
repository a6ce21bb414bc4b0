/* How a new type stands to an old one: every way in which it differs. */
#pragma once

#include "model/change.h"

typedef enum {
    LEVEL_SAME,
    LEVEL_COMPATIBLE,
    LEVEL_REINTERPRETED, /* the same bits, read another way */
    LEVEL_BROKEN,
} Level;

/* A difference that is still to be reported, on whatever has the type. */
typedef struct Mismatch {
    Level level;
    Ground ground;
    struct Mismatch *next;
} Mismatch;

/* All zero for types that are the same. */
typedef struct {
    Mismatch *first, *last;
    Finding *cause; /* a break that is already reported where it arises */
} Relation;

Relation relation_of(Arena *arena, Level level, Ground ground);
/* Takes both over. */
Relation relation_join(Relation a, Relation b);
/* The worst of its mismatches, whatever its cause. */
Level relation_own_level(Relation relation);
Level relation_level(Relation relation);
/* Less its mismatches of one kind, outside any parameter. Takes it over. */
Relation relation_without(Relation relation, How how);
