/* What a check found: data for the reports to print. */
#pragma once

#include "model/pad.h"
#include "model/rule.h"

/* A labelled line under a finding, such as "fix". */
typedef struct {
    const char *label;
    const char *text;
} Detail;

typedef struct {
    RuleId rule;
    Severity severity;
    ChangeClass change_class;  /* its rule's, unless the contract settles or freezes it */
    const char *configuration; /* NULL when it holds for all */
    const char *target;        /* NULL when it holds for all */
    const char *subject;
    const char *message; /* names no target, so that targets that agree can be merged */
    bool names_target;   /* the message is an exception: it says which target it is about */
    Place place;         /* its file is interned */
    const char *source;  /* of an assertion: the real path of the file whose parse has shown it */
    const Pad *pad;      /* the pad that it is about, or NULL */
    const struct Entry *entry;           /* the ledger's unchecked entry that it reports, or NULL */
    const struct Difference *difference; /* the change that it reports, or NULL */
    const Type *old_type, *new_type;     /* layouts to show side by side, or NULL */
    const char *waiver;                  /* why the contract accepts it, or NULL */
    const Strings *libraries; /* of a release: the names of those that it concerns; NULL for all */
    const char *list_key;     /* names `list` in JSON: "chain" or "versions"; NULL for none */
    const Strings *list;
    GPtrArray *details; /* Detail; NULL when there are none */
} Finding;

typedef struct {
    Arena *arena;
    GPtrArray *items; /* Finding */
} Findings;

Findings *findings_new(void);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

/* `model` gives the configuration and the target; it may be NULL. */
Finding *findings_add(Findings *findings, RuleId rule, const Model *model, const char *subject,
                      Place place, const char *format, ...) G_GNUC_PRINTF(6, 7);
void findings_detail(Findings *findings, Finding *finding, const char *label, const char *format,
                     ...) G_GNUC_PRINTF(4, 5);
/* Turns the error into a finding and clears it, so that the other checks go on. */
Finding *findings_take_error(Findings *findings, const char *subject, GError **error);
/* Moves the findings of `more` to the end, and takes `more` over. */
void findings_absorb(Findings *findings, Findings *more);
guint findings_count(const Findings *findings, Severity severity);
/* Whether the verdict rests on it: an assumption that no contract has settled or waived. */
bool finding_is_assumption(const Finding *finding);
/* Gives a change another rule, with that rule's class and severity. */
void finding_reclassify(Finding *finding, RuleId rule);
