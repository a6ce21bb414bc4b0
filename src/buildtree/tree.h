/* A configured build tree, and how it compiles its sources. Nothing in it is built or changed. */
#pragma once

#include "base/parallel.h"
#include "buildtree/compiles.h"

bool folder_is_build_tree(const char *folder);

/* Fails, saying what to run, for a source tree that has not been configured. */
bool folder_refuse_unconfigured(const char *folder, GError **error);

Tree *tree_open(const char *folder, GError **error);
/* NULL unless the folder has a handwritten Makefile that compiles something. */
Tree *tree_open_makefile(const char *folder);
void tree_free(Tree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_free)

/* The commands of the part of the tree that holds `path`: for a database, all of them. */
const GPtrArray *tree_compiles_near(Tree *tree, const char *path, GError **error);

/* Asks for the commands near all these paths at once, which is faster than one by one. */
void tree_ask_ahead(Tree *tree, const Workers *workers, const Strings *paths);

/* Adds the words of all the flags that Automake may use near `path`, without running make. Those
 * that only make can work out keep their dollar sign. Returns false for any other build system. */
bool tree_own_flags_near(const Tree *tree, const char *path, Strings *words);

/* The recipe by which make will generate the file, or NULL when that is not known. Adds its
 * prerequisites, and the files and folders of the tree that it names. */
const char *tree_rule_for(const Tree *tree, const char *path, Strings *inputs);

bool tree_compiles_source(Tree *tree, const char *path);

/* The project's folders, the source folder first. A build may reach out of that one, as from
 * build/cmake/CMakeLists.txt to lib/ and the include/ beside it. */
void tree_add_roots(const Tree *tree, Strings *roots);

/* False only where the tree says that this configuration leaves the file's folder out. */
bool tree_builds_folder_of(Tree *tree, const char *path);

/* The files and folders that the build system installs, where it says. */
bool tree_add_installed(Tree *tree, Strings *paths, GError **error);

/* The headers that make has yet to link or copy beside `path`, each followed by its original. */
void tree_add_pending_links(const Tree *tree, const char *path, Strings *pairs);

/* Whether one of those has this file name. */
bool tree_will_link(const Tree *tree, const char *near, const char *name);
