/* Configures the twin of a CMake tree for another machine. */
#pragma once

#include "buildtree/twin.h"

bool cmake_configure_for_cross(Twin *twin, GError **error);
