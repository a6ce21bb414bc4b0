/* Handwritten Makefiles, whose commands only a dry run of make can show. */
#pragma once

#include "buildtree/compiles.h"

/* False when the folder has no such Makefile, or that compiles nothing. */
bool plain_make_open(Tree *tree);

/* Adds the headers that `make install` would copy. */
void plain_make_add_installed(const Tree *tree, Strings *paths);
