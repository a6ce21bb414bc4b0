/* Configures a CMake tree's sources for the host with other options than the tree's own, to see
 * which cache those give. */
#pragma once

#include "buildtree/twin.h"

typedef struct {
    Arena *arena;
    const Twin *twin;
    const char *cache; /* the tree's own */
    unsigned folder_count;
    GError *problem; /* why CMake could not be run; no trial is made after that */
} Trials;

typedef struct {
    const char *folder;
    const char *cache; /* with the tree's build folder in the place of that one */
    bool is_whole;     /* or else the project has stopped, and the cache ends there */
} Trial;

/* The command that configures `folder` with the tree's toolchain and these options alone. */
Strings *trial_command(const Trials *trials, const char *folder, const Strings *options);
/* Runs that in a new folder. */
Trial trial_run(Trials *trials, const Strings *options);
/* The same at another time and place, as far as a project can tell. */
Trial trial_run_otherwise(Trials *trials, const Strings *options);
/* The command for that, and the folder that it would configure. */
Strings *trial_command_otherwise(Trials *trials, const Strings *options, const char **folder);
/* In the folder of an earlier trial, which is much quicker. */
Trial trial_run_again(Trials *trials, const char *folder, const Strings *options);
