/* Pairs the models of two releases by target and configuration. */
#pragma once

#include "model/ledger.h"

typedef struct {
    const Model *old, *new;
} ModelPair;

/* An array of ModelPair, in the new side's order. A target or configuration that only one side has
 * is refused in the ledger. The names are for its reasons. */
GArray *pair_models(const GPtrArray *old, const char *old_name, const GPtrArray *new,
                    const char *new_name, Ledger *ledger);
