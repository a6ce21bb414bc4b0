/* What a project needs of the libraries below it, and what they turn out to give. */
#pragma once

#include "base/arena.h"
#include "model/type.h"

typedef enum {
    NEED_HEADER,
    NEED_TYPE,
    NEED_MEMBER,
    NEED_ENUMERATOR,
    NEED_MACRO,
    NEED_FUNCTION,
    NEED_OBJECT,
    NEED_DLSYM,
} NeedKind;

typedef enum {
    NEED_PRESENT,
    NEED_GUARDED, /* absent, and the sources do without it */
    NEED_UNKNOWN,
    NEED_MISSING,
} NeedState;

/* One use of the dependency in a source. */
typedef struct {
    NeedKind kind;
    const char *subject; /* "fi_mr_attr.device.cuda", or mangled; NULL for a computed dlsym name */
    Place place;         /* where it is written */
    Place site;          /* where the macro that holds it is used; else the same */
} Usage;

/* A name that crosses between sources: one calls a function that another defines. */
typedef struct {
    const char *parameter; /* "function/index" */
    Usage use;
    bool uncalled; /* of one that is taken: its own source never calls the function */
} Handover;

typedef struct {
    Place place;
    const char *message;
} Complaint;

/* Lines that the preprocessor left out. */
typedef struct {
    const char *file;
    uint32_t first_line, last_line;
} Skipped;

/* One source, parsed against one version of a dependency. Its strings are interned. */
typedef struct {
    Arena *arena;
    GHashTable *provided; /* subject -> NeedKind + 1, for all that the dependency's headers have */
    GHashTable *declared; /* the names that any file declares or defines */
    GHashTable *inlined;  /* what the dependency's headers define, and so needs no export */
    GHashTable *files;    /* the real paths that were read */
    GHashTable *answers; /* each HAVE_ macro of the project's configuration -> whether it is true */
    GPtrArray *uses;     /* Usage */
    GPtrArray *imports;  /* Usage: of symbols that only the project declares, and that must link */
    GHashTable *defined; /* the symbols that the project defines */
    GPtrArray *given;    /* Handover: the strings passed to functions of other sources */
    GPtrArray *taken;    /* Handover: the parameters of external functions that reach dlsym */
    GPtrArray *errors;   /* Complaint */
    GPtrArray *skipped;  /* Skipped */
} SourceUses;

typedef struct {
    NeedKind kind;
    const char *subject;
    Place place;
    NeedState *states; /* for each version */
} Need;

typedef struct {
    const char *name;
    Strings *versions;   /* oldest first */
    NeedState *verdicts; /* for each version: the worst of its states, or of its errors */
    GPtrArray *needs;    /* Need */
    const char *range;   /* the versions that work, in words */
} NeedMatrix;

/* One library in the closure of one root. */
typedef struct Loaded {
    const char *name; /* as it was asked for */
    const char *path; /* NULL when it cannot be found */
    const char *soname;
    const struct Loaded *parent; /* on a shortest way from the root; NULL for the root */
    bool is_optional;            /* the loader goes on without it */
} Loaded;

typedef enum {
    ANSWER_UNKNOWN,
    ANSWER_NO,
    ANSWER_YES,
} Answer;

typedef struct {
    const char *name;
    Answer answer;
    const char *reason;
    bool at_run_time; /* it answers "does it work here?", not "was it built with it?" */
    Place place;
} Capability;

/* Adds to each SourceUses's uses the names that it gives to another's wrapper of dlsym. A wrapper
 * that none of them calls is unresolved. */
void uses_join_wrappers(const GPtrArray *parses);

const char *need_kind_name(NeedKind kind);
const char *need_state_name(NeedState state);
const char *answer_name(Answer answer);
const char *capability_question(const Capability *capability);
