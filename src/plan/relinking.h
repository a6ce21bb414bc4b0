/* Tells what two revisions of a tree must have made again, to show whether its libraries differ. */
#pragma once

#include "buildtree/workspace.h"

typedef struct {
    Workspace *workspace;
    Tree *tree;
} Revised;

typedef struct {
    bool needs_linker; /* the libraries are linked from other inputs, or with other flags */
    Strings *sources;  /* of the libraries: those whose objects may have other symbols */
    Strings *inputs;   /* the other files that the linker reads */
} Relinking;

/* `changed` has the paths of the files that differ. It may have the build make some files. */
bool relinking_find(Arena *arena, Revised before, Revised after, const Strings *changed,
                    Relinking *out, GError **error);
