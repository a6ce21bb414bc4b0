/* Everything that a command learned: the one thing that reports are made from. */
#pragma once

#include "model/finding.h"

/* The values are the exit statuses. */
typedef enum {
    VERDICT_PASS,
    VERDICT_FAIL,
    VERDICT_INCOMPLETE,
} Verdict;

typedef struct {
    Arena *arena;
    const char *project; /* NULL when not known */
    GPtrArray *models;   /* Model, by configuration and then target */
    Findings *findings;
    Strings *files_read;
    Strings *roots; /* folders that paths are shown relative to, best first */
    Strings *log;   /* what --verbose prints */
} Outcome;

Outcome *outcome_new(void);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* Makes the model live as long as the outcome, and returns it. */
Model *outcome_keep(Outcome *outcome, Model *model);

Verdict outcome_verdict(const Outcome *outcome);
const char *verdict_name(Verdict verdict);

/* The path below the first root that holds it; never an absolute one. Points into `path`. */
const char *outcome_path(const Outcome *outcome, const char *path);
