/* Runs `make -n` in a twin. Even then make remakes the files that a Makefile includes, and it
 * prints nothing for objects that are up to date, of which a twin has none. */
#pragma once

#include "buildtree/make_rules.h"

/* One simple command that would run, with its words expanded. */
typedef struct {
    const char *folder;
    const char *line; /* that holds it, as make has printed that */
    Strings *words;
} DryCommand;

typedef struct {
    GPtrArray *commands;   /* DryCommand */
    GPtrArray *rules;      /* MakeRules, for each make that ran; the first one's come last */
    const char *complaint; /* NULL if make succeeded */
} DryRun;

/* `goal` is NULL for the default one. */
bool dry_run(Arena *arena, const Twin *twin, const char *folder, const char *goal, DryRun *out,
             GError **error);
