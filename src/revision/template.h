/* Fills a template such as api.h.in with the values that a configured tree gave another version of
 * it. */
#pragma once

#include "buildtree/tree.h"

/* The file that the tree made from the template, or NULL. */
const char *template_find_output(const Tree *tree, const char *template);

/* Adds the headers that the tree made, unless it is configured among its sources. */
void template_list_made(const Tree *tree, Strings *paths);

/* Whether `made` looks like a copy of the text, with any values filled in. The text may be NULL. */
bool template_may_have_made(const char *text, const char *made);

/* `other` is another version of the template, or NULL. A line that needs a value which the tree
 * lacks becomes an error. */
char *template_fill(const Tree *tree, const char *text, const char *other, const char *output);
