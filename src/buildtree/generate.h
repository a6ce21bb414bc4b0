/* Has the build make the files that a run is going to read, and gives them to the run's sources. */
#pragma once

#include "buildtree/workspace.h"

/* What is going to be read, with all that it includes. */
typedef enum {
    DEMAND_FILES,     /* only those that are named */
    DEMAND_INTERFACE, /* and the installed headers, or any header where there are none */
    DEMAND_CODE,      /* and all headers and compiled sources */
} Demand;

/* A file that the build fails to make is entered in the tree's `unmade`, and reads as an #error, so
 * that no other file of its name can take its place. */
bool tree_generate(Workspace *workspace, Tree *tree, Demand demand, const Strings *files, GError **error);

/* Adds the files that match a pattern, of those that the tree has or a step writes. */
void tree_add_matching(const Tree *tree, const Strings *patterns, Strings *out);
