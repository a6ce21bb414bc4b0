/* Fills a template such as api.h.in with the values that a configured tree gave another version of
 * it. */
#pragma once

#include "buildtree/compiles.h"

/* The file that the tree made from the template, or NULL. */
const char *template_find_output(const Tree *tree, const char *template);

/* A line that needs a value which the tree lacks becomes an #error. */
char *template_fill(const Tree *tree, const char *template, const char *text, const char *output);
