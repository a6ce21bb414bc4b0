/* Folders that exist only for libclang, and show some of the entries of real ones. */
#pragma once

#include "base/list.h"

/* Adds the flags that make `view` a system include folder with these entries of `folder`. A file
 * that is found there goes by its real path. Safe to use from any thread. */
bool view_add_flags(const char *view, const char *folder, const Strings *entries, Strings *out,
                    GError **error);

/* The entries of the view that -ivfsoverlay with this file makes, and the real folder. NULL for any
 * other file. */
const Strings *view_entries(const char *description, const char **folder);
