/* compile_commands.json, as Bear and many build systems write it. */
#pragma once

#include "buildtree/description.h"

#define DATABASE_FILE "compile_commands.json"

/* Adds the commands of the database in the folder. */
bool database_read(Description *description, const char *folder, GError **error);
/* The same for a database's text. */
bool database_parse(Description *description, const char *path, const char *text, GError **error);

/* Adds one source's command. `commands` starts empty, and lets sources share one; it frees its
 * keys. */
void database_add(Description *description, const char *folder, const char *file,
                  Strings *arguments, GHashTable *commands);

/* For a database that is all that is known of a tree. */
const char *database_guess_source_folder(const Description *description, const char *build_folder);
