/* The names that a declaration may declare, from its tokens. There are too many rather than too
 * few.
 */
#pragma once

#include "preprocess/declaration.h"

/* The caller frees the items. */
Words declared_names(const Declaration *declaration);

/* Those of them whose meaning it may change though another declaration has given them one, or hide.
 * WORD_TEMPLATE stands for all names. */
Words redeclared_names(const Declaration *declaration, bool is_cxx);

bool declaration_has(const Declaration *declaration, Word word);
