/* Runs `make -n` on a copy of a folder. Even then make remakes the files that a Makefile includes,
 * and it prints nothing for objects that are up to date, so the copy has none. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

/* One simple command, with the paths of the folder itself. */
typedef struct {
    const char *folder;      /* where it would run */
    const char *assignments; /* what its line has set before it, as shell commands */
    const char *text;
    Strings *words; /* with nothing expanded */
} DryCommand;

/* The DryCommand list for a goal, or for the default one with NULL. Sets *whole if make succeeded.
 * Unless `exports` is NULL, it gets the variables for the compiler that the Makefile exports, as
 * NAME=VALUE. */
GPtrArray *dry_run(Arena *arena, const char *folder, const char *goal, bool *whole,
                   Strings *exports);
