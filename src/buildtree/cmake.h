/* CMake trees, which have a compilation database only when asked for one. */
#pragma once

#include "buildtree/compiles.h"

bool cmake_open(Tree *tree, GError **error);
bool cmake_add_installed(const Tree *tree, Strings *paths, GError **error);
