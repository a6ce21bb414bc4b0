/* A configured build tree, and how it compiles its sources. Nothing in it is built or changed. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

/* One compiler command and the C sources that it is used for. */
typedef struct {
    const char *folder; /* where it runs */
    Strings *arguments; /* from the compiler's name on */
    Strings *sources;   /* real paths */
} Compile;

typedef struct {
    Arena *arena;
    const char *kind; /* in words */
    const char *build_folder, *source_folder;
    bool source_is_guessed;
    GPtrArray *compiles;     /* Compile; NULL where each folder's Makefile is asked instead */
    GHashTable *makefiles;   /* folder -> what its Makefile said */
    Strings *config_headers; /* what configure generated, where the tree says */
} Tree;

bool folder_is_build_tree(const char *folder);

/* Fails, saying what to run, for a source tree that has not been configured. */
bool folder_refuse_unconfigured(const char *folder, GError **error);

Tree *tree_open(const char *folder, GError **error);
void tree_free(Tree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_free)

/* The commands of the part of the tree that holds `path`: for a database, all of them. */
const GPtrArray *tree_compiles_near(Tree *tree, const char *path, GError **error);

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

Compile *compile_new(Arena *arena, const char *folder);
