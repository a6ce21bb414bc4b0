/* What the header reader is asked to read, for one configuration and target. */
#pragma once

#include "base/source.h"
#include "model/finding.h"
#include "model/flags.h"
#include "model/target.h"
#include "preprocess/lexicon.h"

/* Starts the note on a header that is skipped. The reason follows it. */
#define NOT_CHECKED "not checked: "
#define FRAGMENT_IS_ONLY_WATCHED                                                                   \
    "it is a fragment for other code to include; a comparison is unchecked if it changes"
#define INCOMPLETE_IS_ONLY_WATCHED                                                                 \
    "it includes a file that the release does not install; a comparison is unchecked if it "       \
    "changes"
#define OPTIONAL_IS_ONLY_WATCHED                                                                   \
    "it needs a package that the tree is configured without; a comparison is unchecked if it "     \
    "changes"
#define PRIVATE_IS_ONLY_WATCHED                                                                    \
    "its name says that it is private, and it does not parse; a comparison is unchecked if it "    \
    "changes"
#define LANGUAGE_IS_ONLY_WATCHED                                                                   \
    "it is in a language that is not read; a comparison is unchecked if it changes"

/* One header, and the context that the project gives it. */
typedef struct {
    const char *header;
    const Flags *flags;
    const Flags *cxx_flags; /* to read it again with, if it turns out to be C++; or NULL */
    const char *cxx_part;   /* where it is also read as C: the text that only C++ sees; else NULL */
    Strings *before;        /* the files to include first */
    const char *main_header; /* included first if a public header does not parse alone; or NULL */
    bool public;             /* it is read as clients read it, for its interface */
    bool pads;               /* its pads count */
    bool spare;              /* it is read only if no other public header includes it */
    bool optional;           /* the build leaves it out, so errors in it are only noted */
    bool is_refusable; /* it is read for a declaration that a compiler may refuse for a size */
    bool is_guess;     /* it was chosen only because its text may hold a pad */
} Reading;

/* One source of a tree, as one of its commands compiles it. */
typedef struct {
    const char *source;
    const Flags *flags;
    const Flags
        *foreign_flags; /* where its language is not read, and `flags` are for C; else NULL */
    bool optional;      /* as in a Reading */
} SourceCommand;

typedef struct {
    const GPtrArray
        *readings; /* Reading; one that is not public is left to a command that reads it */
    const GPtrArray *commands; /* SourceCommand; empty but for a tree */
    bool finds_pads; /* in all that the commands read, and not only in the readings' files */
    bool every_file; /* every command is parsed in whole */
    const Strings *other_headers; /* those in whose text no pad shows, where all count */
    /* Judges a source by its text. Safe to call from any thread. */
    bool (*may_hold_pad)(const void *filter, const char *source);
    const void *filter;
    const Strings *system_folders; /* those that the commands give with -isystem */
    GHashTable *headers;           /* their real paths, interned */
    GHashTable *asserting;         /* the real paths whose function bodies may assert a size */
    const Strings *roots; /* only pads below these count; empty for any outside the system */
    const Strings *exclude;
    const Strings *dependency_folders; /* what is below these is not the interface */
    const Strings *unread_headers;     /* public ones that are only watched */
    const GPtrArray *pad_rules;        /* PadRule */
    GHashTable *unmade; /* a file that the build fails to make -> the Finding that says so */
    GHashTable *installed_names; /* a tree's header -> the name by which clients include it */
    const Strings *c_library;
    Sources *sources;
    Lexicon *lexicon;
    const Strings *type_names; /* types to read beside the pads'; names or patterns */
    const Strings *internal;   /* patterns of headers that are not public */
    bool is_installed; /* a release with its libraries, or the headers that a tree installs */
    bool interface;
    bool keeps_private_pads; /* the contract names the files that hold them */
    bool verify;
    bool names_generated_values;  /* it fills the job's */
    bool is_of_target;            /* the tree was configured for the job's target */
    const char *generated_folder; /* all below it is a build's work; or NULL */
    bool has_generated_flags;     /* a configure step has chosen the commands' macros */
    const Strings *settled;       /* patterns of the macros that are the same on every target */
    /* Reads an object that a real compiler made, with the types of its symbols. */
    Model *(*read_object)(const char *path, GError **error);
} HeaderRequest;

typedef struct {
    const HeaderRequest *request;
    const Target *target;
    const GPtrArray *macros; /* MacroSetting; later ones win */
    Model *model;
    Findings *findings;
    Strings *log;
    Strings *limits;            /* for the scope line */
    GPtrArray *type_names_seen; /* every tag and typedef, where types are asked for by name */
    GHashTable *parsed;         /* the real paths that a unit read, where it counted */
    GHashTable *replayed;       /* those that a command reads */
    Strings *covered,
        *uncovered;       /* those, but for the C library's, by whether pads count in them */
    GHashTable *visible;  /* those of them that a public header led to */
    GHashTable *failures; /* a Reading's header -> the Finding that says why it was not read; NULL
                             for all */
    /* The name of each generated value on which a pad rests -> its text. Both are interned. */
    GHashTable *generated_values;
    GHashTable *macros_seen; /* those that some file mentions */
} HeaderJob;
