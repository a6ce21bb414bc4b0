/* Finds the headers that a tree's sources include, and that only building it will make. */
#pragma once

#include "buildtree/workspace.h"
#include "plan/inventory.h"

/* Refuses an entry for each that has no template to stand for it. */
bool enter_ungenerated(Workspace *workspace, Tree *tree, const Inventory *inventory,
                       GError **error);
