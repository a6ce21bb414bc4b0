/* What a program or a plugin takes from its libraries. */
#pragma once

#include "base/list.h"

/* Adds the interned name of each dynamic symbol: those that it imports, the objects that it copies,
 * and what it offers for a library to call. With `undefined_only`, just the imports. The SONAMEs
 * that it needs are added too. */
bool binary_add_imports(const char *path, bool undefined_only, GHashTable *names, GError **error);
