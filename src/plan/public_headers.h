/* Decides which of a project's headers its clients include. */
#pragma once

#include "buildtree/tree.h"
#include "plan/inventory.h"

/* With no list in the contract. Adds the C headers to `out`, and refuses the entries of public
 * headers that cannot be read. `tree` may be NULL; `internal` are the contract's patterns. */
bool guess_public_headers(Tree *tree, const Inventory *inventory, const Strings *internal,
                          Strings *out, GError **error);

/* Refuses the entries of the headers that the contract's patterns name and that cannot be read. */
void refuse_listed_headers(const Inventory *inventory, const Strings *public);
