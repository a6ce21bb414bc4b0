/* Finds where names are declared, from the text of a project's files alone. */
#pragma once

#include "base/source.h"

/* Adds those of `files` that define a tag or typedef that matches one of `names`, or the tag that
 * such a typedef stands for. `seen`, unless NULL, receives every name that the files define. */
void files_defining_types(Sources *sources, const Strings *files, const Strings *names,
                          Strings *out, GPtrArray *seen);

/* Adds the objects that `files` declare with this type, or a typedef of it, and with external
 * linkage. */
void objects_of_type(Sources *sources, const Strings *files, const char *type, Strings *out);

/* Adds the tags of the structs and unions of which `files` declare an object, and no definition. */
void opaque_types_of_objects(Sources *sources, const Strings *files, Strings *out);
/* Whether the file defines one of those with a member that may be an array. */
bool definition_may_hold_array(const Source *source, const Strings *tags);
