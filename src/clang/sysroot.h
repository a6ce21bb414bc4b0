/* Tells a sysroot that is for another machine or system than its target. */
#pragma once

#include "clang/c_library.h"

/* What the library is for instead, in words; NULL where nothing shows that it does not fit. */
const char *sysroot_misfit(const Target *target, const CLibrary *library);
