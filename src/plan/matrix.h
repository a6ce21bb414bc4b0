/* Reads headers for every configuration and target, in parallel. */
#pragma once

#include "plan/project.h"

typedef struct {
    const Configuration *configuration;
    const Project *project;
    Model *model;
    const GPtrArray *type_names; /* all that were seen, where types are asked for by name */
} Cell;

typedef struct {
    GPtrArray *cells;     /* Cell, by configuration and then target */
    GPtrArray *projects;  /* Project: one, and one more for each configuration with its own tree */
    GPtrArray *pad_rules; /* PadRule: those of the contract's that apply to the input */
    Strings *visible;     /* the files of the projects that their public headers lead to */
} Matrix;

/* What could not be read is in the outcome's findings. */
Matrix *matrix_read(Workspace *workspace, const Selection *selection, const Code *code,
                    const Purpose *purpose, Outcome *outcome, GError **error);

void matrix_add_models(const Matrix *matrix, GPtrArray *models);
