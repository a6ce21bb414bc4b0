/* Gives each change its severity, and each comparison its verdict. */
#pragma once

#include "model/outcome.h"

/* What the user asks of a comparison. */
typedef struct {
    const Conventions *conventions;
    bool symbols_only;
    bool strict;                /* assumptions and source breaks are errors */
    bool exact;                 /* every change is an error */
    bool holds_versions;        /* the old side's version nodes are to gain no symbol */
    GHashTable *client_imports; /* interned names; NULL when no client is named */
} DiffPolicy;

/* Applies the policy to the comparison's findings, and sets its verdict from them. */
void classify_changes(Comparison *comparison, const DiffPolicy *policy, Findings *out);

bool comparison_renames_library(const Comparison *comparison);

/* Once the waivers are applied: counts the assumptions that are left. */
void count_assumptions(Comparison *comparison);
/* Whether a break is left that no waiver accepts. */
bool comparison_has_open_break(const Comparison *comparison);
