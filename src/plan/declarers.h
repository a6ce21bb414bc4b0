/* Chooses files by what they may declare, before any is parsed. There are too many rather than too
 * few, and the parser decides. */
#pragma once

#include "buildtree/workspace.h"

/* Adds those of `files` that define a tag or typedef that matches one of `names`, or the tag that
 * such a typedef stands for. `with_arrays`, unless NULL, receives those where a member may be an
 * array. */
void files_defining_types(const Workspace *workspace, const Strings *files, const Strings *names,
                          Strings *out, Strings *with_arrays);
/* Adds every tag and typedef that `files` define. */
void types_defined_in(const Workspace *workspace, const Strings *files, Strings *out);

/* Adds the objects that `files` declare with this type, or a typedef of it, and with external
 * linkage. */
void objects_of_type(const Workspace *workspace, const Strings *files, const char *type,
                     Strings *out);
/* Adds the tags of the structs and unions of which `files` declare an object, and no definition. */
void opaque_types_of_objects(const Workspace *workspace, const Strings *files, Strings *out);

/* Adds the macros that two revisions of a header define otherwise, and the functions, objects and
 * classes that they declare otherwise outside any braces. */
void names_declared_otherwise(const Workspace *before, const Workspace *after, const char *header,
                              Strings *macros, Strings *names);
/* Adds the same kinds of name, where `files` declare them with one of those macros. */
void names_declared_with(const Workspace *workspace, const Strings *files, const Strings *macros,
                         Strings *names);
