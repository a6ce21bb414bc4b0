/* Merges the findings that say the same thing about several targets or configurations. */
#pragma once

#include "model/outcome.h"

typedef struct {
    const Finding *lead;  /* the worst of them; it gives the place and the details */
    GPtrArray *findings;  /* Finding, as report/bundle.h gives them */
    const char *headline; /* the lead's message, with where it holds */
} Group;

/* Group, errors first. They live in `arena`. */
GPtrArray *group_findings(Arena *arena, const Outcome *outcome);

/* The message of one finding, with its own target and configuration. */
char *finding_sentence(const Outcome *outcome, const Finding *finding);

/* The outcome's distinct configurations and targets, in order. */
Strings *outcome_configurations(const Outcome *outcome);
Strings *outcome_targets(const Outcome *outcome);
