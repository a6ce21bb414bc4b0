/* The ledger: everything that a command's input holds, and what became of it. An entry starts as
 * unchecked, so whatever a reader passes over keeps the run from passing. */
#pragma once

#include "model/finding.h"

typedef enum {
    ENTRY_HEADER,
    ENTRY_SOURCE,
    ENTRY_FILE, /* any other that differs from a revision's */
    ENTRY_FOLDER,
    ENTRY_COMMAND, /* the compile command of one source */
    ENTRY_LIBRARY, /* any binary */
    ENTRY_BASELINE,
    ENTRY_EXPORT,
    ENTRY_TYPE,
    ENTRY_PAD,
    ENTRY_TARGET,
    ENTRY_CONFIGURATION,
    ENTRY_DEPENDENCY, /* one version of it */
    ENTRY_CAPABILITY,
    ENTRY_KIND_COUNT
} EntryKind;

typedef enum {
    STATE_UNCHECKED,
    STATE_CHECKED,  /* read and judged */
    STATE_EXCLUDED, /* the user left it out */
    STATE_SKIPPED,  /* a documented rule leaves it out */
} EntryState;

typedef struct Entry {
    EntryKind kind;
    const char *name;                   /* for a file, its path */
    const char *target, *configuration; /* NULL when it stands for all */
    EntryState state;
    /* Why it is not checked, as a clause that does not name it, so that like entries can be told
     * together. NULL for a checked entry. */
    const char *reason;
    const char *fix;   /* for an unchecked entry; may be NULL */
    GPtrArray *causes; /* Finding: those that report it as unchecked; may be NULL */
    bool is_echo;      /* it is unchecked because of other findings, and silent while they stand */
} Entry;

/* Belongs to one thread at a time. */
typedef struct {
    Arena *arena;
    GPtrArray *entries; /* Entry, in the order of entering */
    GHashTable *index;
    Strings *limits; /* what this kind of run cannot see, in words, for the scope line */
} Ledger;

Ledger *ledger_new(void);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

/* Finds the entry, or adds it as unchecked. `model` gives the target and the configuration; it may
 * be NULL. */
Entry *ledger_enter(Ledger *ledger, EntryKind kind, const char *name, const Model *model);

/* Several steps may judge one entry. Whatever their order, a refusal stands over a check, and a
 * check over leaving it out. Their texts are interned. */
void entry_check(Entry *entry);
void entry_exclude(Entry *entry, const char *reason);
void entry_skip(Entry *entry, const char *reason);
void entry_refuse(Entry *entry, const char *reason, const char *fix);
/* Refuses it for a reason that the finding already reports. */
void ledger_blame(Ledger *ledger, Entry *entry, Finding *cause);

/* Judges an export by whether its type is known. In a comparison, call it for each side's. */
void entry_judge_export(Entry *entry, const Symbol *symbol);

/* Moves the entries of `more` to the end, and takes `more` over. */
void ledger_absorb(Ledger *ledger, Ledger *more);

/* Forgets the files, but for those that are unchecked. */
void ledger_drop_settled_files(Ledger *ledger);

/* Adds a not-checked finding for each unchecked entry that has none: either for the echoes, or for
 * the others. */
void ledger_report(Ledger *ledger, bool echoes, Findings *out);

/* Whether it is unchecked, and no waiver accepts that. */
bool entry_is_open(const Entry *entry);
/* Whether no entry is open, and at least one is checked. */
bool ledger_is_clear(const Ledger *ledger);
bool entry_is_file(const Entry *entry);
/* "header", or with any count but one, "headers". */
const char *entry_kind_name(EntryKind kind, guint count);
const char *entry_state_name(EntryState state);
