/* Runs steps of a build in its twin. */
#pragma once

#include "buildtree/twin.h"

/* A step that fails is added to the description's failures. */
bool steps_run(Twin *twin, const GPtrArray *steps, Description *description, GError **error);
