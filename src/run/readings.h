/* Gives each chosen header its flags and context in one configuration. */
#pragma once

#include "headers/reader.h"
#include "run/project.h"

typedef struct Planner Planner;

/* Lives as long as the run. */
Planner *planner_new(Run *run, const Project *project);

HeaderRequest *planner_request(Planner *planner, const Configuration *configuration,
                               GError **error);
