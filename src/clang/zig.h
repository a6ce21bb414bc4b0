/* The C and C++ libraries of other systems, whose headers come with zig. */
#pragma once

#include "model/target.h"

/* Lives as long as the program. */
typedef struct {
    Strings *folders, *cxx_folders; /* in search order */
    Strings *flags;                 /* the -D flags that zig adds for them */
    const char *problem;            /* why there are no folders, and what to do */
} ZigLibrary;

/* Asks the zig in PATH, once for each target and language. Safe to use from any thread. */
const ZigLibrary *zig_library(const Target *target, bool is_cxx);
/* Adds the words that start zig's compiler for the target. */
void zig_add_command(const Target *target, bool is_cxx, Strings *out);
