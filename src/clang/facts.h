/* Configure's answers about the machine, recognised by their names and asked again of the target.
 */
#pragma once

#include "clang/setting.h"

typedef struct {
    size_t directive;  /* its index in the source */
    const char *value; /* NULL leaves the macro undefined */
} NewValue;

/* Adds a NewValue for each fact of the file that is different on the target. */
bool facts_recompute(Setting *setting, const Flags *flags, const Source *source, GArray *out,
                     GError **error);
