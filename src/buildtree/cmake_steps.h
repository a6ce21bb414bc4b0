/* How a CMake tree makes its generated files without compiling the rest. */
#pragma once

#include "buildtree/cmake_reply.h"

/* `program` is the generator's build tool. */
void cmake_add_steps(const Twin *twin, const CmakeConfiguration *configuration, const char *program,
                     bool by_ninja, Description *description);
