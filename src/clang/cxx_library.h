/* Where a target's C++ library has its headers, when no compiler says. */
#pragma once

#include "model/target.h"

/* Whether the folders hold the part that is the target's own, and not only the common one. */
bool cxx_folders_are_whole(const Strings *folders);

/* Replaces the folders with those of the newest library that is installed, or with none. */
void cxx_folders_find(const Target *target, Strings *folders);

/* How to get them. Interned. */
const char *cxx_library_advice(const Target *target);
