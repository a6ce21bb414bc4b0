/* What an input is read for: the contract, narrowed and added to by the command line. */
#pragma once

#include "contract/contract.h"

typedef struct {
    const Contract *contract;
    GPtrArray *targets;         /* Target */
    bool targets_stated;        /* by the command line or the contract */
    GPtrArray *configurations;  /* Configuration */
    bool configurations_stated; /* by the command line */
    const Strings *flags;       /* those after -- */
} Selection;

/* `targets` and `configurations` are the names on the command line; empty for the contract's. */
Selection *selection_new(Arena *arena, const Contract *contract, const Strings *targets,
                         const Strings *configurations, const Strings *flags, GError **error);

/* Adds the targets of these models. */
bool selection_add_targets_of(Selection *selection, const GPtrArray *models, GError **error);
