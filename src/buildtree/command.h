/* Picks the flags that matter out of a compiler command. */
#pragma once

#include "model/flags.h"

/* Sorts the arguments into the flags, and drops those that are known to change no layout. Paths and
 * response files are relative to `folder`. */
bool command_add_flags(Flags *flags, const Strings *arguments, const char *folder, GError **error);

/* The program that the command runs, behind any launcher such as ccache: a name to look for in
 * PATH, or an absolute path. NULL when it names none. */
const char *command_program(const Strings *arguments, const char *folder);

/* Adds the words of `text` as a shell splits them, expanding nothing. */
bool command_split(const char *text, Strings *out, GError **error);

/* Whether the word is NAME=VALUE for a variable that a compiler or its wrapper may read. */
bool command_word_sets_environment(const char *word);
