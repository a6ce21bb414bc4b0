/* Gives each chosen header its flags and context in one configuration. */
#pragma once

#include "headers/reader.h"
#include "plan/clients.h"

typedef struct Planner Planner;

/* `flags` are the command line's; `roots` receives the include folders. Lives as long as the
 * project. */
Planner *planner_new(const Project *project, const Strings *flags, Strings *roots);

/* `client` is NULL unless the interface of a tree is read. */
HeaderRequest *planner_request(Planner *planner, const Configuration *configuration,
                               const ClientKind *client, GError **error);
