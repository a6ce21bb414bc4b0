/* Makes a twin's build folder ready to be configured from nothing. */
#pragma once

#include "buildtree/cmake_trials.h"

typedef struct {
    Trials trials;
    Strings *options;    /* those that the user gave the tree */
    char *const *forget; /* the command that takes a configure's work out of the folder */
} Afresh;

/* Finds the options, and runs that command. */
const Afresh *cmake_start_afresh(Arena *arena, Twin *twin, GError **error);
