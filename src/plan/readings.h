/* Gives each chosen header its flags and context in one configuration. */
#pragma once

#include "headers/reader.h"
#include "plan/project.h"

typedef struct Planner Planner;

/* `flags` are the command line's; `roots` receives the include folders. Lives as long as the
 * project. */
Planner *planner_new(const Project *project, const Strings *flags, Strings *roots);

HeaderRequest *planner_request(Planner *planner, const Configuration *configuration,
                               GError **error);
