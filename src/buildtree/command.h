/* Picks the flags that matter out of a compiler command. */
#pragma once

#include "model/flags.h"

/* Adds the arguments that can change a layout, and drops the rest. Paths and response files are
 * relative to `folder`. */
bool command_add_flags(Flags *flags, const Strings *arguments, const char *folder, GError **error);

/* The program that the command runs, behind any launcher such as ccache: a name to look for in
 * PATH, or an absolute path. NULL when it names none. */
const char *command_program(const Strings *arguments, const char *folder);

bool program_is_clang(const char *program);

/* Adds the words of `text` as a shell splits them, expanding nothing. */
bool command_split(const char *text, Strings *out, GError **error);
