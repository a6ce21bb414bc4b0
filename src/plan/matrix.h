/* Reads headers for every configuration and target, in parallel. */
#pragma once

#include "plan/project.h"

typedef struct {
    const Configuration *configuration;
    const Project *project;
    const Project *narrowed; /* the same, without the files that the target excludes */
    Model *model;
    const GPtrArray *type_names; /* all that were seen, where types are asked for by name */
} Cell;

typedef struct {
    GPtrArray *cells;     /* Cell, by configuration and then target */
    GPtrArray *projects;  /* Project: one, and one more for each configuration with its own tree */
    GPtrArray *pad_rules; /* PadRule: those of the contract's that apply to the input */
    Strings *visible;     /* the files of the projects that their public headers lead to */
    GPtrArray *jobs;      /* HeaderJob, one for each cell */
} Matrix;

/* Reading takes three steps, so that several can be parsed at once. Until matrix_finish, each job's
 * findings are the caller's, and nothing is entered in the ledger. The thread loads the parser
 * meanwhile, and the caller joins it. */
GThread *matrix_warm_up(void);
Matrix *matrix_plan(Workspace *workspace, const Selection *selection, const Code *code,
                    const Purpose *purpose, Outcome *outcome, GError **error);
void matrices_parse(const Workers *workers, const char *activity, const GPtrArray *matrices);
void matrix_finish(const Matrix *matrix, const Selection *selection, Outcome *outcome);

void matrix_add_models(const Matrix *matrix, GPtrArray *models);
