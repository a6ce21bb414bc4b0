/* The commented contract that `abicheck init` writes. */
#pragma once

#include "model/outcome.h"

typedef struct {
    const char *folder; /* where the contract goes */
    Strings *bases;     /* the folders within which it names files */
    const Strings *flags;
    Strings *public, *exclude; /* patterns */
    const char *public_choice; /* how the public headers were chosen, in words; or NULL */
} Starter;

void starter_contract(GString *out, const Outcome *outcome, const Starter *starter);
