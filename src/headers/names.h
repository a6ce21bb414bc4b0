/* What declarations are called. */
#pragma once

#include "clang/translation.h"

/* The tag, or else the typedef that names the declaration; NULL when it has neither. In C++ it has
 * its scopes and its template arguments. */
char *declaration_name(const Translation *parsed, CXCursor declaration, bool *is_tag);

/* The name of anything else, with its scopes in C++. */
char *scoped_name(const Translation *parsed, CXCursor declaration);

/* Whether the declaration, or a class that holds it, is in the private part of a class. */
bool declaration_is_private(CXCursor declaration);
