/* What C++ headers compile into programs: inline functions, templates and constants. */
#pragma once

#include "base/source.h"
#include "headers/pads.h"

/* Adds those of the files that `public` accepts, the names that their code uses, and the templates
 * whose instances they leave to the library. `globals` is as for tokens_normalised. */
void model_add_cxx_code(Model *model, const Translation *parsed, FileFilter *public,
                        GHashTable *globals);

/* The same for what only a file's text shows: the names in its macros, and `extern template`. */
void model_add_cxx_text(Model *model, const Source *source);

/* Once all is read, drops the private constants that no code names. */
void model_drop_unused_private(Model *model);
