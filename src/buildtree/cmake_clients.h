/* The usage requirements of a CMake project's libraries. */
#pragma once

#include "buildtree/cmake_reply.h"

void cmake_add_client_flags(const Twin *twin, const CmakeConfiguration *configuration,
                            Description *description);
