/* Finds a source whose text leads to a header, under whatever conditions. Without a command's
 * include folders, a name stands for every file of the project that it fits. */
#pragma once

#include "plan/project.h"

typedef struct Includers Includers;

/* Lives as long as the project, and reads nothing until it is asked. */
Includers *includers_new(const Project *project);

/* Of the sources that lead there, a compiled one if there is any, C before C++, and the nearest of
 * those. NULL where there is none. */
const char *includers_best_source(Includers *includers, const char *header);
