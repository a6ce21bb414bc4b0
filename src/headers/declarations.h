/* The functions, objects and types that headers declare. */
#pragma once

#include "headers/import.h"
#include "headers/pads.h"

/* Adds a symbol for each external object whose type is one of these sites' wrappers. */
void declare_wrapped_objects(Importer *importer, const GPtrArray *sites);

/* Adds all that the files which `public` accepts declare, with every type that it reaches. */
void declare_interface(Importer *importer, FileFilter *public);

/* Each adds one. The second returns NULL, and adds nothing, for a tag that is not defined there. */
Symbol *declare_symbol(Importer *importer, CXCursor cursor);
const Type *declare_type(Importer *importer, CXCursor cursor);

/* Whether a program can import the function or object. */
bool declaration_is_linked(CXCursor cursor);
