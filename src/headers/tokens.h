/* The tokens of code that programs compile in, in a form that comments, spacing and the names of
 * parameters and local variables do not change. */
#pragma once

#include "base/arena.h"
#include "base/lexer.h"
#include "base/list.h"

/* `globals` holds the names that the unit declares or defines at file scope. A long result
 * becomes a digest. */
const char *tokens_normalised(Arena *arena, Slice code, const Strings *parameters,
                              GHashTable *globals);

/* Adds the names of a function-like macro's parameters, and returns the rest of its definition. */
Slice macro_take_parameters(Slice definition, Strings *out);

/* The block in braces that starts the text; empty when something else does. */
Slice block_at(Slice text);

const char *text_or_digest(Arena *arena, const char *text);
