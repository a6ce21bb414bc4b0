/* The types of a C++ header, and the functions and objects that it leaves to its library. */
#pragma once

#include "headers/import.h"

/* Adds a declaration with all that it holds. Declarations must come last first, and `declared`, a
 * cursor table, keeps those that are settled. */
void declare_cxx(Importer *importer, CXCursor cursor, GHashTable *declared);

/* Where headers were read in both languages, puts first the reading of each symbol that counts:
 * C's, unless C++ passes a value in another way. */
void prefer_telling_symbols(Model *model);
