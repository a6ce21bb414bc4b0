/* Picks the flags that matter out of a compiler command. */
#pragma once

#include "model/flags.h"

/* Adds the arguments that can change a layout, and drops the rest. Paths and response files are
 * relative to `folder`. */
bool command_add_flags(Flags *flags, const Strings *arguments, const char *folder, GError **error);

/* Whether the command, behind any wrapper such as ccache, runs clang. */
bool command_runs_clang(const Strings *arguments);

/* Adds the words of `text` as a shell splits them, expanding nothing. */
bool command_split(const char *text, Strings *out, GError **error);
