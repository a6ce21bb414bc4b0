/* Sorts the C++ exports of a library by whether programs need them. Compilers make a weak symbol of
 * all that may be defined in several units: inline code, templates' instances and vtables. */
#pragma once

#include "binary/expander.h"

typedef struct CxxExports CxxExports;

/* Settles what the names alone show, for the model's symbols from `first` on. */
CxxExports *cxx_exports_new(Arena *arena, Model *model, guint first);

/* Settles the rest once the exports have their types. `expander` is NULL where they have none. */
void cxx_exports_finish(const CxxExports *exports, Expander *expander);

/* Whether the library itself defines functions or objects in the name's outermost scope. */
bool cxx_exports_share_scope(const CxxExports *exports, const char *name);
