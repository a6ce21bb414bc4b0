/* Runs `make -n` in a twin. Even then make remakes the files that a Makefile includes, and it
 * prints nothing for objects that are up to date, of which a twin has none. */
#pragma once

#include "buildtree/make_rules.h"

/* One simple command that would run, with its words expanded. */
typedef struct {
    const char *folder;
    Strings *words;
} DryCommand;

typedef struct {
    GPtrArray *commands;   /* DryCommand */
    GPtrArray *rules;      /* MakeRules, for each make that ran; the first one's come last */
    const char *complaint; /* NULL if make succeeded */
} DryRun;

/* `arguments` are goals and variables for make. */
bool dry_run(Arena *arena, const Twin *twin, const char *folder, char *const *arguments,
             DryRun *out, GError **error);
