/* One command's work: inputs, times configurations and targets, through readers and checks. */
#pragma once

#include "buildtree/workspace.h"
#include "contract/selection.h"
#include "model/outcome.h"

/* In RunOptions.contracts: adds nothing, so that alone it keeps a contract from being found. */
#define NO_CONTRACT "none"

/* What the command line asked for. */
typedef struct {
    Strings *inputs;
    Strings *targets;
    Strings *configurations;
    Strings *debug_folders;
    Strings *public_headers;
    Strings *clients;  /* NULL for none */
    const char *since; /* a git revision, or NULL */
    bool headers_only; /* with `since` */
    bool symbols_only;
    bool strict, exact;
    Strings *flags;           /* those after -- */
    Strings *contracts;       /* empty to look for one */
    const char *cache_folder; /* NULL to keep nothing */
    Workers workers;
} RunOptions;

typedef struct {
    const RunOptions *options;
    Outcome *outcome;
    Arena *arena; /* the outcome's */
    const Contract *contract;
    Selection *selection;
    Workspace *workspace;
} Run;

/* Finds the contract and settles the targets and configurations. The run lives in the outcome. */
Run *run_new(const RunOptions *options, Outcome *outcome, GError **error);
