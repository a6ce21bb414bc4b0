/* What a Makefile's text shows, where running make would be slow or would run its rules. */
#pragma once

#include "buildtree/compiles.h"

/* buildtree/tree.h describes these. */
bool makefile_own_flags(const Tree *tree, const char *path, Strings *words);
const char *makefile_rule_for(const Tree *tree, const char *path, Strings *inputs);
void makefile_add_pending_links(const Tree *tree, const char *path, Strings *pairs);
