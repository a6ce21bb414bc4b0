/* Finds the types that the user or the contract asks for by name. */
#pragma once

#include "headers/import.h"
#include "headers/request.h"

/* Adds the instances of templates among them to the unit's appendix. It may lack the templates, so
 * errors there mean nothing. */
void named_types_ask(const HeaderRequest *request, Unit *unit);

/* Imports those that lie in `parent`, at any depth. */
void import_named_types(const HeaderJob *job, Importer *importer, CXCursor parent);
