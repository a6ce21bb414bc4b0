/* What a declaration inherits from the types that its expressions name. */
#pragma once

#include "headers/import.h"

/* Why the expression's value cannot be trusted, and which disputed construct it depends on. */
void import_operand_types(Importer *importer, CXCursor expression, const char **unknown,
                          const char **disputed);

/* The same for each bound and width of a field or typedef, and for the operand of a typeof. */
void import_declarator_operands(Importer *importer, CXCursor declaration, CXType type, Type *owner);
