#include "diff/relation.h"

Relation relation_of(Arena *arena, Level level, Ground ground)
{
    Mismatch *mismatch = ARENA_NEW(arena, Mismatch);
    *mismatch = (Mismatch){level, ground, NULL};
    return (Relation){mismatch, mismatch, NULL};
}

Relation relation_join(Relation a, Relation b)
{
    if (a.last)
        a.last->next = b.first;
    return (Relation){a.first ? a.first : b.first, b.last ? b.last : a.last,
                      a.cause ? a.cause : b.cause};
}

Level relation_own_level(Relation relation)
{
    Level level = LEVEL_SAME;
    for (const Mismatch *at = relation.first; at; at = at->next)
        level = MAX(level, at->level);
    return level;
}

Level relation_level(Relation relation)
{
    return relation.cause ? LEVEL_BROKEN : relation_own_level(relation);
}

Relation relation_without(Relation relation, How how)
{
    Relation kept = {.cause = relation.cause};
    for (Mismatch *at = relation.first, *next = NULL; at; at = next) {
        next = g_steal_pointer(&at->next);
        if (at->ground.how != how || at->ground.passed)
            kept = relation_join(kept, (Relation){at, at, NULL});
    }
    return kept;
}
