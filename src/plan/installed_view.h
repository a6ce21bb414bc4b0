/* A tree's headers as its install would show them to a client. */
#pragma once

#include "model/flags.h"
#include "plan/project.h"

/* Gives the project's sources a file for each installed one, in a prefix that exists nowhere else.
 * It only includes the original. */
void installed_view_open(const Project *project);

/* Adds what a client of the install compiles with. `configuration` is one of the tree's. */
bool installed_view_add_flags(const Project *project, const char *configuration, Flags *flags,
                              GError **error);

/* Adds the flags that the build system and the .pc files give to clients. */
void tree_add_client_flags(const Project *project, const char *configuration, Strings *words);

/* The names of the tree's configurations in which a client gets flags of its own. There is always a
 * first. */
void tree_add_client_configurations(const Project *project, Strings *names);
