/* What the compiler and the linker make in a twin. */
#pragma once

#include "buildtree/twin.h"

/* An array of pairs: a path of the tree, and the bytes that were made of it or for it. */
#define PRODUCTS_TYPE "a(ayay)"

/* The commands that may compile a part of a library. */
bool compile_may_be_of_library(const Description *description, const Compile *compile);

/* An object for each of those commands of each source, under the source's path. Fails with the
 * compiler's message. */
GVariant *products_compile(Twin *twin, const Description *description, const Strings *sources,
                           GError **error);

/* The shared libraries that the build installs, or else its static ones. Fails with the build's
 * message where one is missing. */
GVariant *products_link(Twin *twin, Description *description, GError **error);
