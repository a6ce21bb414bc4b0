/* What a build does, in the terms that every build system shares. Each path is one of the user's
 * tree, though the file there may be missing or stale until the build has run. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

/* One compiler command and the sources that it is used for. */
typedef struct {
    const char *folder; /* where it runs */
    Strings *arguments; /* from the compiler's name on */
    Strings *sources;   /* real paths */
    bool is_cxx;
    bool of_library;           /* it is known to compile a part of a library that is installed */
    const char *configuration; /* "" unless the tree has several */
    Strings *links; /* to sources, as the command names them: "x.h" is looked for beside the link */
} Compile;

void compile_add_source(Compile *compile, const char *path);

typedef struct {
    const char *path; /* as library_stem gives it */
    bool is_shared, is_installed;
    const char *configuration; /* as in a Compile */
} BuiltLibrary;

/* The path up to its suffix: lib/libz for lib/libz.so.1 and for lib/libz.a. */
const char *library_stem(const char *path);

typedef struct {
    const char *path;
    const char *destination; /* absolute, with the file's installed name */
} InstalledFile;

/* What the build tells those who compile against it. Folders are as they are once installed. */
typedef struct {
    const char *configuration; /* as in a Compile */
    const char *library; /* whose clients they are; "" in the one that each configuration has */
    bool is_alternative; /* clients use that library in place of the others */
    Strings *flags;
} ClientFlags;

/* When a step runs that does not say which files it writes. */
typedef enum {
    STEP_BY_OUTPUTS,  /* it does say */
    STEP_FOR_LIBRARY, /* before an installed library is compiled, or for the install */
    STEP_FOR_CODE,    /* before other code is compiled */
    STEP_LAST_RESORT, /* it is the whole build */
    STEP_OF_LINKER,   /* only when the libraries themselves are wanted */
} StepKind;

typedef struct {
    const char *folder;
    Strings *arguments;
} BuildCommand;

/* A part of the build that makes files. */
typedef struct {
    const char *name; /* unique in the tree */
    StepKind kind;
    Strings *outputs;
    /* These are there only while the tree has a twin, and have the twin's paths. */
    GPtrArray *preparations; /* BuildCommand */
    BuildCommand command;    /* steps that share one run together, with their goals after it */
    const char *goal;        /* NULL for the command's default */
    Strings *prerequisites; /* files of the tree that decide whether it runs, though it be unread */
} Step;

/* A file that the build would create or change. */
typedef struct {
    const char *path;
    const char *text;     /* NULL for a link */
    const char *original; /* what a link leads to */
} MadeFile;

typedef struct {
    const char *step;
    const char *message; /* the build's own */
} StepFailure;

typedef struct {
    Arena *arena;
    GPtrArray *compiles;  /* Compile */
    GPtrArray *libraries; /* BuiltLibrary; empty where the build does not say */
    GPtrArray
        *links; /* BuildCommand: the inputs and the flags from which each of those is linked */
    GPtrArray *installed; /* InstalledFile */
    GPtrArray *clients;   /* ClientFlags */
    GPtrArray *steps;     /* Step */
    GPtrArray *made;      /* MadeFile: by configuring again, and by the steps that have run */
    GPtrArray *failures;  /* StepFailure */
    GHashTable *inputs;   /* the interned paths of the files and folders on which all this rests */
    Strings
        *installed_folders; /* those whose contents, whatever they are, are installed as headers */
    Strings *entered_folders; /* those whose Makefile is used; empty for other build systems */
    Strings *config_headers;  /* what configure generated, where the tree says */
    bool is_volatile;         /* the build works its flags out at each run, from who knows what */
    const char *gap;          /* why some or all of the commands are not known; or NULL */
} Description;

Description *description_new(Arena *arena);

/* Each adds an item to the description. */
Compile *description_add_compile(Description *description, const char *folder, bool is_cxx);
InstalledFile *description_add_installed(Description *description, const char *path,
                                         const char *destination);
void description_add_library(Description *description, BuiltLibrary library);
Strings *description_add_link(Description *description, const char *folder);
ClientFlags *description_add_client(Description *description, const char *configuration,
                                    const char *library);
Step *description_add_step(Description *description, const char *name, StepKind kind);

/* The form in which the cache keeps it. */
#define DESCRIPTION_TYPE                                                                           \
    "(a(ayaayaayaaybbay)a(aybbay)a(ayay)a(ayaybaay)a(ayuaay)a(ayayay)a(ayaay)aayaayaayay)"
GVariant *description_pack(const Description *description);
Description *description_unpack(Arena *arena, GVariant *packed);
