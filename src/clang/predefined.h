/* Tables of predefined macros, from a name to what follows it in its #define, both interned; and
 * what libclang predefines when it poses as nothing. */
#pragma once

#include "base/list.h"

/* Obeys a #define or #undef line, and ignores any other. */
void macros_apply_line(GHashTable *macros, const char *line);

/* `flags` may be NULL. Fails when libclang refuses them. */
bool predefined_add_all(const char *triple, const Strings *flags, GHashTable *macros,
                        GError **error);
/* Changes the macros as the flags change libclang's own. */
bool predefined_apply_flags(const char *triple, const Strings *flags, GHashTable *macros,
                            GError **error);
