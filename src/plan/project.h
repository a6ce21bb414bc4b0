/* The files of a project, and which of them a run reads. */
#pragma once

#include "buildtree/workspace.h"
#include "contract/selection.h"
#include "model/outcome.h"
#include "plan/inventory.h"
#include "plan/pad_filter.h"

/* What the headers are read for. */
typedef struct {
    bool pads;
    bool interface;
    bool verify;
    bool configures_targets; /* a tree's pads are measured under each target's own configure too */
    bool every_file;         /* the text filter leaves no C file out */
    const char *type_name;   /* a name or pattern, or NULL */
} Purpose;

typedef struct {
    Workspace *workspace;
    const Contract *contract;
    Purpose purpose;
    Tree *tree;       /* NULL for plain headers */
    const char *base; /* what the contract's include folders are relative to */
    Strings *roots;   /* its folders; empty when it is only the files on the command line */
    const Inventory *inventory;         /* what is below the roots */
    Strings *all_headers, *all_sources; /* its C and C++ files */
    Strings *headers;                   /* those to read */
    const PadFilter *filter;       /* where all of its files are searched for pads; else NULL */
    GHashTable *guesses;           /* the `headers` that only that search has chosen */
    Strings *other_headers;        /* those that it has passed over */
    Strings *public_headers;       /* those to read for the interface */
    Strings *unread_headers;       /* public ones that cannot be read by themselves */
    GPtrArray *installed;          /* InstalledFile: the headers that its tree installs */
    GHashTable *installed_by_path; /* the same, by their real paths */
    bool installs_headers;         /* it installs all of the public ones */
    const char *public_choice;     /* how a tree's were chosen, in words; or NULL */
    GPtrArray *client_kinds;       /* for client_kinds; empty until that is called */
    GHashTable *bundled;           /* for bundled_folder_of */
    GHashTable *unmade; /* a file that the build fails to make -> the Finding that says so */
    Strings *exclude;
    Strings *search_folders; /* the include folders that are known before any command is read */
    GHashTable *asserting;   /* the real paths whose function bodies may assert a size */
    GPtrArray *pad_rules;    /* PadRule: those of the contract that apply to this input */
    Strings *excluded_pads;  /* the names of those whose headers it excludes */
} Project;

/* Whether it is a release with its libraries, and no build tree. */
bool project_is_installed(const Project *project);
