/* Tells which of a library's exports its public headers declare, and which of them programs carry
 * their own copy of. */
#pragma once

#include "base/source.h"
#include "model/model.h"

typedef struct Declared Declared;

/* `declarations` is what the parser made of the headers, or NULL where only their text is known. */
Declared *declared_new(Arena *arena, Sources *sources, const Strings *headers,
                       const Model *declarations);

/* Sets `undeclared` and `copy` on the library's symbols. */
void declared_mark(const Declared *declared, const Model *library);
