/* Finds the types that a user means by a name, which may leave out scopes or be a pattern. */
#pragma once

#include "model/model.h"

/* "struct R" for "struct n::R". Interned. */
const char *name_without_scopes(const char *name);
/* The form in which the header reader looks for it. */
const char *name_for_headers(const char *name);

GPtrArray *model_types_meant(const Model *model, const char *name);
bool types_have_definition(const GPtrArray *types);
