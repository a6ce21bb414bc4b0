/* Which files a library's clients can include. A type defined elsewhere is private. */
#pragma once

#include "model/model.h"

typedef struct {
    const Strings *public;   /* files, folders or patterns; empty when nobody has said */
    const Strings *internal; /* patterns */
} Visibility;

/* For a file of the project. With no list of public headers, only what the path itself shows to be
 * private is hidden: a source file, or a name such as foo_internal.h. A file that is not known
 * (NULL) is visible. */
bool visibility_hides(const Visibility *visibility, const char *path);

/* Whether the file is in the list of public headers. */
bool visibility_lists(const Visibility *visibility, const char *path);

/* Marks the records that are defined in a file that `hides` accepts, and the C library's
 * FILE, which is opaque by the standard although its header defines it. */
void model_mark_hidden(Model *model, bool (*hides)(const char *path, const void *context),
                       const void *context);

/* For a binary with no list of public headers. A struct is taken for the library's inner state
 * when some of the library's own units see only its name, and its header is neither in an include
 * folder nor defines a record that an export names. What is hidden by a guess keeps a digest of its
 * layout. */
void model_hide_inner_state(Model *model, const Strings *internal);
