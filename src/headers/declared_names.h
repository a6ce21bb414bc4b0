/* The names that a declaration may declare, from its tokens. There are too many rather than too
 * few.
 */
#pragma once

#include "preprocess/declaration.h"

/* The caller frees the items. */
Words declared_names(const Declaration *declaration);

/* In C, those of them whose meaning it may change though another declaration has given them one. */
Words redeclared_names(const Declaration *declaration);

bool declaration_has(const Declaration *declaration, Word word);
