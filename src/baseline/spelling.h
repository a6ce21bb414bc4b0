/* Reads back what type_reference_spelling wrote. */
#pragma once

#include "model/model.h"

/* `named` maps references to types. Returns NULL when the text is no type, or names one that is
 * not there. */
Type *spelling_parse(Model *model, GHashTable *named, const char *text);
