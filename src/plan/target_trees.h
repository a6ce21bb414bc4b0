/* Measures a tree's pads again as each other target's own configure makes them. */
#pragma once

#include "plan/matrix.h"

/* What became of the generated values on which the pads rest. All lists live with the workspace. */
typedef struct {
    Strings *same; /* every target's own configure has given them the host's value */
    Strings
        *assumed; /* the host's value stands for some target, and the contract has not said so */
    Strings *targets; /* those targets, and any whose own configure could not be read in whole */
    Strings *causes;  /* why those have no configure of their own */
    /* A target may need its own configure though all of `same` be settled. */
    bool needs_configure;
} HostValues;

/* Call it between matrices_parse and matrix_finish. Of two figures for a pad, the matrix's model
 * keeps the one with the least room. What cannot be configured or read there is no error. */
HostValues matrix_configure_targets(const Matrix *matrix, const Selection *selection,
                                    const Code *code, Outcome *outcome);
