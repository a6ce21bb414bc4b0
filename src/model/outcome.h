/* Everything that a command learned: the one thing that reports are made from. */
#pragma once

#include "model/dependency.h"
#include "model/ledger.h"
#include "model/listing.h"

/* The values are the exit statuses. */
typedef enum {
    VERDICT_PASS,
    VERDICT_FAIL,
    VERDICT_INCOMPLETE,
} Verdict;

/* An exported object whose type is a wrapper. */
typedef struct {
    const Model *library;
    const Symbol *symbol;
    const Pad *pad;
    uint64_t expected_bytes;
} PaddedObject;

typedef enum {
    CHANGE_NONE,
    CHANGE_COMPATIBLE,
    CHANGE_UNKNOWN, /* nothing breaking was found, and something could not be compared */
    CHANGE_BREAKING,
} Change;

/* Two releases, in one configuration on one target. */
typedef struct {
    const Model *old, *new;
    Change change;
    GPtrArray *findings;   /* Finding: what comparing them found */
    guint assumptions;     /* how many the verdict rests on */
    bool adds;             /* new programs may need the new release */
    guint untyped_symbols; /* compared by name and size alone */
    GPtrArray *libraries;  /* Comparison, for each library of a release of several parts; or NULL */
    /* For such a library; NULL when it is gone or new. */
    const char *soname_advice, *libtool_advice;
} Comparison;

/* One release in a history. */
typedef struct {
    const char *name;
    GPtrArray *models;
} Milestone;

/* A type that `show` prints. */
typedef struct {
    const Model *model;
    const Type *type;
} ShownType;

typedef enum {
    OUTCOME_CHECK,
    OUTCOME_SHOW,
    OUTCOME_DIFF,
    OUTCOME_REPORT,
    OUTCOME_NEEDS,
    OUTCOME_LINKS,
    OUTCOME_PROBE,
    OUTCOME_BASELINE,
} OutcomeKind;

typedef struct {
    OutcomeKind kind;
    Arena *arena;
    const char *project; /* NULL when not known */
    GPtrArray *models;   /* Model, by configuration and then target */
    Findings *findings;
    Ledger *ledger;
    GPtrArray *comparisons;                     /* Comparison */
    const char *soname_advice, *libtool_advice; /* NULL when nothing was compared */
    GPtrArray *history;                         /* Milestone, oldest first */
    GPtrArray *growths;                         /* Growth; NULL without --since */
    GPtrArray *dependencies;                    /* NeedMatrix */
    GPtrArray *closures; /* lists of Loaded; NULL unless they were asked for */
    bool links_checked;
    bool is_finished;
    bool has_judged_libraries; /* --since has compared them, or found that they cannot differ */
    bool needs_pad;            /* a gate that finds none has checked nothing */
    GPtrArray *capabilities;   /* Capability */
    Strings *tallies;          /* how much of those was checked, in words */
    GPtrArray *listings;       /* Listing: what was learned of dependencies */
    const char *repository;    /* the top of the checkout that holds the input, or NULL */
    const char *contract_file; /* NULL for none, and for a shipped one */
    Strings *files_written, *files_kept, *files_removed;
    GPtrArray *objects;           /* PaddedObject */
    GPtrArray *shown;             /* ShownType, by model */
    bool expand;                  /* show the members of nested types too */
    GHashTable *cache_line_bytes; /* by target name, where it is not 64 */
    Strings *files_read;
    Strings *roots; /* folders that paths are shown relative to, best first */
    Strings *log;   /* what --verbose prints */
} Outcome;

Outcome *outcome_new(void);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* Makes the model live as long as the outcome, and returns it. */
Model *outcome_keep(Outcome *outcome, Model *model);

/* The one place where a pass is granted: no error, no open entry, and something checked. */
Verdict outcome_verdict(const Outcome *outcome);
/* Whether a finding so far keeps the run from passing. */
bool outcome_has_failure(const Outcome *outcome);
const char *verdict_name(Verdict verdict);
const char *change_name(Change change);
/* The comparison's verdict for people: "compatible, on 2 assumptions". Interned. */
const char *comparison_verdict(const Comparison *comparison);
/* The same for one library of a release, with its advice. */
const char *library_verdict(const Comparison *library);

/* The path below the first root that holds it; never an absolute one. Points into `path`. */
const char *outcome_path(const Outcome *outcome, const char *path);
