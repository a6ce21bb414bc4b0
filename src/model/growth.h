/* Which members made a payload grow, and in which commits. */
#pragma once

#include "base/arena.h"
#include "model/model.h"
#include "model/pad.h"

/* A member and its size, with its own members where it is a record. It outlives its model. */
typedef struct {
    const char *name;
    uint64_t bytes;
    GPtrArray *parts; /* Part; NULL for none */
} Part;

/* The members of a payload; `type` may be NULL. */
GPtrArray *parts_of(Arena *arena, const Type *type);

typedef struct {
    const char *name;
    uint64_t bytes_before, bytes; /* 0 where it is new, or gone */
    const char *replaces;         /* the member that stood in its place, or NULL */
    const char *within;           /* where in a record member the change lies, or NULL */
} MemberGrowth;

/* The MemberGrowth list between two lists of parts. */
GPtrArray *members_grown(Arena *arena, const GPtrArray *old, const GPtrArray *new);

/* Adds the holes as one more member, where they account for the rest of a payload's change. */
void members_add_holes(Arena *arena, GPtrArray *members, const GPtrArray *old,
                       uint64_t bytes_before, uint64_t bytes);

/* Such as "super +64, in place of base; flags +4"; empty for none. */
char *members_in_words(const GPtrArray *members);

/* A commit that changed a pad or its payload, or that could not be measured. */
typedef struct {
    const char *commit; /* NULL for what is not committed */
    const char *subject;
    const char *merge, *merge_subject; /* of the merge that brought the commit; or NULL */
    Strings *others; /* earlier commits that changed the build's files too, and may be the cause */
    bool unknown;
    bool first_overflow;
    uint64_t payload_bytes_before, payload_bytes, pad_bytes_before, pad_bytes;
    GPtrArray *members; /* MemberGrowth */
} GrowthStep;

/* One pad since a revision, on one target and in one configuration. */
typedef struct {
    const Model *model;
    const Pad *before, *pad;
    const char *since;
    GPtrArray *steps; /* GrowthStep, oldest first */
} Growth;
