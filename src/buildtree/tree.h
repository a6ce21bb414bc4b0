/* A configured build tree, and what its build system says of it. Nothing in it is changed. */
#pragma once

#include "base/lock.h"
#include "buildtree/inquiry.h"

typedef struct Tree {
    Arena *arena;
    const char *kind; /* in words */
    bool source_is_guessed;
    Site site;
    const BuildSystem *system; /* NULL for a compilation database alone */
    const struct Tree *today;  /* where the site has a revision: the tree as it is on disk */
    /* These are set by tree_describe. */
    const SiteFiles *files;
    Inquiry *inquiry;
    const Description *build;
    Strings *steps;          /* the names of those that `build` has behind it */
    GHashTable *compiles_of; /* a source -> its Compile list */
    GHashTable *unmade;      /* a file that a step has failed to make -> the build's message */
    pthread_mutex_t lock;    /* of the table below */
    GHashTable *built_folders;
} Tree;

bool folder_is_build_tree(const char *folder);
/* Whether it has a handwritten Makefile, and sources for that to compile. */
bool folder_is_make_tree(const char *folder);

/* Fails, saying what to run, for a source tree that has not been configured. */
bool folder_refuse_unconfigured(const char *folder, GError **error);

/* Finds the tree's folders, and runs nothing. */
Tree *tree_open(const char *folder, GError **error);
/* The same tree with the sources of a revision. It must have a build system. */
Tree *tree_open_at(const Tree *today, const Revision *revision, GError **error);
void tree_free(Tree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_free)

/* Asks the build system, unless that has been done. `cache_folder` may be NULL. */
bool tree_describe(Tree *tree, const Workers *workers, const char *cache_folder, GError **error);
/* Describes the build anew, as it is once these steps have run too. */
bool tree_run_steps(Tree *tree, const Strings *names, GError **error);

/* Has the build make the objects of `sources`, or for NULL its libraries, as PRODUCTS_TYPE. The
 * twin stays until inquiry_end. */
GVariant *tree_make(const Tree *tree, const Strings *sources, GError **error);

/* Whether a change to the file may change the description, as far as its steps have run. */
bool tree_rests_on(const Tree *tree, const char *path);

/* The Compile list of a source; NULL if it has none. */
const GPtrArray *tree_compiles_of(const Tree *tree, const char *source);
/* Also true where the build has not listed all of its commands. */
bool tree_compiles_source(const Tree *tree, const char *path);
/* The command of the source that lies nearest, one in the file's language if there is any. NULL
 * when the tree has no command. */
const Compile *tree_nearest_compile(const Tree *tree, const char *path);

/* False only where the tree says that this configuration leaves the file's folder out. */
bool tree_builds_folder_of(Tree *tree, const char *path);

/* Whether a library in the tree's folders is its own work, and did not come with the sources. */
bool tree_has_built(const Tree *tree, const char *library);

/* The project's folders, the source folder first. A build may reach out of that one, as from
 * build/cmake/CMakeLists.txt to lib/ and the include/ beside it. */
void tree_add_roots(const Tree *tree, Strings *roots);

/* Adds each InstalledFile that a client may include. */
void tree_add_installed_headers(const Tree *tree, GPtrArray *out);
