/* Has the build make the files that a run is going to read, and gives them to the run's sources. */
#pragma once

#include "buildtree/workspace.h"

typedef enum {
    DEMAND_FILES,     /* only those that are named */
    DEMAND_INTERFACE, /* and the installed headers, or any header where there are none */
    DEMAND_CODE,      /* and all headers and compiled sources */
} DemandKind;

/* What is going to be read, with all that it includes. */
typedef struct {
    DemandKind kind;
    const Strings *files;
    const Strings
        *exclude; /* patterns of files that are read only if another includes them; or NULL */
} Demand;

/* A file that the build fails to make is entered in the tree's `unmade`, and reads as an #error, so
 * that no other file of its name can take its place. */
bool tree_generate(Workspace *workspace, Tree *tree, Demand demand, GError **error);

/* Adds the files that match a pattern, of those that the tree has or a step writes. */
void tree_add_matching(const Tree *tree, const Strings *patterns, Strings *out);
