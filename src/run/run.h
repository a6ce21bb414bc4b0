/* One command's work: inputs, times configurations and targets, through readers and checks. */
#pragma once

#include "base/parallel.h"
#include "base/source.h"
#include "contract/contract.h"
#include "model/outcome.h"

/* As RunOptions.contract: use none, even where one is found. */
#define NO_CONTRACT "none"

/* What the command line asked for. */
typedef struct {
    Strings *inputs;
    Strings *targets;
    Strings *configurations;
    Strings *debug_folders;
    Strings *public_headers;
    bool symbols_only;
    Strings *flags;       /* those after -- */
    const char *contract; /* NULL to look for one */
    Workers workers;
} RunOptions;

typedef struct {
    const RunOptions *options;
    Outcome *outcome;
    Arena *arena; /* the outcome's */
    const Contract *contract;
    GPtrArray *targets;        /* Target */
    bool targets_stated;       /* by the command line or the contract */
    GPtrArray *configurations; /* Configuration */
    Sources *sources;
    GHashTable *trees; /* build folder -> Tree */
} Run;

/* Finds the contract and settles the targets and configurations. The run lives in the outcome. */
Run *run_new(const RunOptions *options, Outcome *outcome, GError **error);

/* Adds the targets of these models to the run's. */
bool run_add_targets_of(Run *run, const GPtrArray *models, GError **error);

/* Turns the error into a finding and clears it, so that the other checks go on. */
void run_report_error(Run *run, const char *subject, GError **error);

/* Settles the places and applies the contract's waivers, once the findings are all there. */
void run_finish(Run *run);
