/* Asks the compiler what a command does beyond the flags that abicheck knows: what a wrapper such
 * as mpicc adds, and which macros, include folders and layouts the other flags change. */
#pragma once

#include "model/flags.h"

/* Each is command_add_flags, with those effects added as known flags. The first takes a build's
 * command, and sets the compiler. Both fail for a flag that no compiler at hand knows. */
bool flags_add_command(Flags *flags, const Strings *command, const char *folder, GError **error);
bool flags_add_arguments(Flags *flags, const Strings *arguments, const char *folder,
                         GError **error);
