/* The commented contract that `abicheck init` writes. */
#pragma once

#include "model/outcome.h"

typedef struct {
    const char *folder; /* where the contract goes */
    Strings *bases;     /* the folders within which it names files */
    const Strings *flags;
    Strings *public, *exclude; /* patterns */
    const char *public_choice; /* how the public headers were chosen, in words; or NULL */
    /* The generated values on which pads rest: those that every target's configure has confirmed,
     * and those that some target's could not. Both are NULL where no header was read. */
    const Strings *same_values, *assumed_values;
    bool needs_configure; /* the host's answers are not known to give each target's figures */
} Starter;

void starter_contract(GString *out, const Outcome *outcome, const Starter *starter);
