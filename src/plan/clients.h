/* The flags that a tree's build system and .pc files give to clients. Different clients may get
 * different ones: in another configuration, or for another of its libraries. */
#pragma once

#include "plan/project.h"

typedef struct {
    const char *name;          /* NULL for the first */
    const char *configuration; /* the tree's, as in a Compile */
    Strings *flags;
    Strings *stands_for; /* that configuration, and those whose clients get the same */
} ClientKind;

/* A list of ClientKind, which is never empty. It lives as long as the project. */
const GPtrArray *client_kinds(const Project *project);

/* The name of the kind that links with this library of the tree. NULL for the first. */
const char *client_of_library(const Project *project, const char *path);

/* Whether the flag sets a macro that describes the kind of build or the system libraries that it is
 * for, and that clients therefore share with the library. */
bool is_shared_macro(const char *flag);
