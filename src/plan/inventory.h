/* Lists the code and the binaries in a project's folders, and enters each in the ledger. */
#pragma once

#include "base/roles.h"
#include "buildtree/tree.h"
#include "buildtree/workspace.h"
#include "model/ledger.h"

typedef struct {
    Ledger *ledger;
    const Strings *roots;
    Strings *files[ROLE_COUNT]; /* those that are not excluded */
    Strings *excluded_headers;
    Strings *dangling_libraries; /* links that lead nowhere; each still has to be accounted for */
    Strings *package_files;      /* .pc */
    GHashTable *names;           /* the interned name of every file, whatever it holds */
    GHashTable *paths;           /* the same for their paths */
    GHashTable *built_names;     /* the names of those in the build folder */
    GHashTable *templated;       /* the names of the files that the templates are for */
} Inventory;

/* `tree` may be NULL. */
Inventory *inventory_take(const Workspace *workspace, const Strings *roots, const Tree *tree,
                          const Strings *exclude, Ledger *ledger, GError **error);

/* The path below the first root that holds it, or else all of it. */
const char *inventory_relative(const Inventory *inventory, const char *path);
/* Whether the path lies below a root. */
bool inventory_holds(const Inventory *inventory, const char *path);

/* Whether the file that `template` is for lies beside it or in the build folder. */
bool inventory_has_output(const Inventory *inventory, const char *template);

/* The entry of a header or source, or of a library that is named like one. */
Entry *ledger_enter_file(Ledger *ledger, const char *path);
