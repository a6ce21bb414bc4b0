/* What every build system's reader fills: a tree, and the commands that compile its sources. */
#pragma once

#include "base/arena.h"
#include "base/list.h"
#include "base/lock.h"

/* One compiler command and the sources that it is used for. */
typedef struct {
    const char *folder; /* where it runs */
    Strings *arguments; /* from the compiler's name on */
    Strings *sources;   /* real paths */
    bool is_cxx;
} Compile;

typedef struct {
    Arena *arena;
    const char *kind; /* in words */
    const char *build_folder, *source_folder;
    bool source_is_guessed;
    bool is_plain_make;
    bool may_compile_more;     /* make could not list all of its commands */
    GPtrArray *compiles;       /* Compile; NULL where each folder's Makefile is asked instead */
    GHashTable *makefiles;     /* folder -> what its Makefile said */
    pthread_mutex_t lock;      /* taken by tree_compiles_near and tree_builds_folder_of */
    GHashTable *built_folders; /* folder -> whether this configuration builds it */
    Strings *config_headers;   /* what configure generated, where the tree says */
} Tree;

Compile *compile_new(Arena *arena, const char *folder, bool is_cxx);

/* The folder of the source tree that stands for one of the build tree. Interned. */
const char *source_twin_of(const Tree *tree, const char *build_folder);

/* The text of the folder's Makefile, or NULL. */
char *makefile_read(const char *folder);
