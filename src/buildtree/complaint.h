#pragma once

#include "base/process.h"

/* The lines in which a build tool says why it failed. Interned. */
const char *build_complaint(const Output *output);
