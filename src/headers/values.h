/* Turns what libclang evaluates into the model's constants and definitions. */
#pragma once

#include "model/model.h"
#include "clang/translation.h"

/* Adds the expression under the name, the place and the signs of `like` if it is an integer, an
 * address, a real number or a string. */
bool model_add_value(Model *model, CXCursor expression, Constant like);

void model_add_definition(Model *model, Constant like, DefinitionKind kind, const char *text);

/* Adds a function that is defined in a header, or a static constant. `globals` is as for
 * tokens_normalised. */
void model_add_inline(Model *model, const Translation *parsed, CXCursor declaration,
                      GHashTable *globals);

/* Gives SIGN_IN_SERIES to the constants from `first` on, which are in the order of their text. */
void mark_series(const GPtrArray *constants, guint first);

/* Empty unless both lie in one file. */
Slice text_between(const Translation *parsed, CXSourceLocation from, CXSourceLocation to);
