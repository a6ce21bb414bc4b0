/* The rules that hold a built library against its headers, and against itself. */
#pragma once

#include "model/outcome.h"

/* `roots` are the folders of the tree that built the library; empty when that is not known. Returns
 * how many types were compared. */
guint check_binary_layouts(const Model *headers, const Model *library, const Strings *roots,
                           Findings *out);

/* `wrappers` gives the Pad of objects that the header model does not declare, by name. Adds a
 * PaddedObject to `objects` for each symbol that is held against a pad. */
void check_symbol_sizes(const Model *headers, const Model *library, GHashTable *wrappers,
                        GPtrArray *objects, Findings *out);

/* `roots` are the project's folders; when empty, all but the system's count. */
void check_layout_conflicts(const Model *library, const Strings *roots, Findings *out);

void check_languages(const Model *library, Findings *out);
