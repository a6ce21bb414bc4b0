/* Tells a record that only makes way for its members from one that changed on its own account. */
#pragma once

#include "model/type.h"

/* Whether the new layout is the old one with nothing changed but the size or alignment of the
 * members in `excused`, a set of their names. When in doubt, it is not. */
bool layout_only_follows(const Type *old, const Type *new, GHashTable *excused);
