/* Autoconf and Automake trees: each folder's Makefile is asked for its variables. */
#pragma once

#include "base/parallel.h"
#include "buildtree/compiles.h"

bool automake_open(Tree *tree, GError **error);
const GPtrArray *automake_compiles_near(Tree *tree, const char *path, GError **error);
bool automake_builds_folder_of(Tree *tree, const char *path);
bool automake_add_installed(Tree *tree, Strings *paths, GError **error);

void automake_ask_ahead(Tree *tree, const Workers *workers, const Strings *paths);

/* The nearest build folder, at or above the file's, with a Makefile that configure made. */
const char *automake_folder_of(const Tree *tree, const char *path);
