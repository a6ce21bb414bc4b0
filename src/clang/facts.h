/* Configure's answers about the machine, recognised by their names and asked again of the target.
 */
#pragma once

#include "clang/setting.h"
#include "clang/translation.h"

typedef struct {
    size_t directive;  /* its index in the source */
    const char *value; /* NULL leaves the macro undefined */
} NewValue;

bool facts_are_in(const Setting *setting, const Source *source);
/* Adds a NewValue for each fact of the file that is different on the target. */
bool facts_recompute(Setting *setting, const Flags *flags, const Source *source, GArray *out,
                     GError **error);
/* The flags for a question to the target alone. The project's folders and forced includes are left
 * out: they hold the stale answers. */
Strings *facts_probe_flags(const Setting *setting, const Flags *flags);
/* The values of the enumerators abicheck_0, abicheck_1 and so on; negative where one has none. */
void facts_read_answers(const Translation *parsed, int64_t *answers, guint count);

/* Fails where the contract names a C library whose integer types do not fit the target's words. */
bool facts_fit_library(Setting *setting, const Flags *flags, GError **error);
