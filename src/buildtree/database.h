/* compile_commands.json, as CMake, Meson, Ninja and Bear write it. */
#pragma once

#include "buildtree/compiles.h"

#define DATABASE_FILE "compile_commands.json"

/* Reads the tree's own database, and finds its source folder where that is not known yet. */
bool database_open(Tree *tree, GError **error);

/* Fills the tree's commands from a database's text. `name` is for messages. */
bool database_parse(Tree *tree, const char *name, const char *text, GError **error);

/* Adds one source's command. `commands` starts empty, and lets sources share one; it frees its
 * keys. */
bool database_add(Tree *tree, const char *folder, const char *file, Strings *arguments,
                  GHashTable *commands, GError **error);
