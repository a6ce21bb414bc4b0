/* The rules of a Makefile, from the database that `make -p` prints. */
#pragma once

#include "buildtree/twin.h"

#define MAKE_DATABASE_START "\n# Make data base, printed on "
#define MAKE_DATABASE_END "\n# Finished Make data base"

typedef struct MakeRules MakeRules;

/* `database` is one database, which this cuts up. The rules point into it. `makefile` is the name
 * that make was given, or NULL for its default. */
MakeRules *make_rules_read(Arena *arena, char *database, const char *folder, const char *makefile);

bool make_rules_have(const MakeRules *rules, const char *target);

/* Adds all that the names depend on. What the Makefile is made from comes only with that name. */
void make_rules_add_prerequisites(const MakeRules *rules, Strings *names);

/* Adds a step for each file that the rules may make, but for what the compiler makes. `known` has
 * the files for which there is one. Notes what the Makefile itself is made from. */
void make_rules_add_steps(const MakeRules *rules, Twin *twin, GHashTable *known,
                          Description *description);
/* Adds a step that does not say what it writes. */
void make_rules_add_goal(const MakeRules *rules, const Twin *twin, const char *goal, StepKind kind,
                         Description *description);
