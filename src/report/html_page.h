/* What the parts of the HTML report share. */
#pragma once

#include "report/markup.h"
#include "report/summary.h"

/* The groups of findings that have one rule and one subject, and so one card. */
typedef struct {
    const Finding *lead;
    GPtrArray *groups; /* Group */
    const char *anchor;
    const char *public_name; /* a typedef for the subject, or NULL */
} Cause;

typedef struct {
    GString *out;
    Arena *arena;
    const Outcome *outcome;
    const Strings *targets, *configurations;
    GPtrArray *columns;   /* the Models whose interface is shown: the first configuration's */
    GHashTable *listed;   /* the references of the types that have an entry on the page */
    GHashTable *typedefs; /* a struct's, union's or enum's name -> the Strings of its typedefs */
    GPtrArray *causes;    /* Cause, the most serious first */
} Page;

/* html.c */
/* An id for an element: `prefix`, then the name with all but letters and digits encoded. */
const char *html_anchor(const Page *page, const char *prefix, const char *name);
/* A name that a narrow column may break at its underscores. */
void html_name(const Page *page, const char *name);
/* The Models that hold the interface of this one: itself, or its libraries where it has no headers.
 */
GPtrArray *html_interface_parts(const Page *page, const Model *model);

/* html_verdict.c */
void html_verdict(const Page *page, const GPtrArray *groups);

/* html_headroom.c */
void html_headroom(const Page *page);
/* The pad's free bytes on each target and in each configuration. */
void html_pad_figures(const Page *page, const Pad *pad);
/* The class of its figures: "over", "low" or "ok". */
const char *html_pad_state(const Pad *pad);
double html_percent_used(const Pad *pad);

/* html_byte_maps.c */
void html_byte_maps(const Page *page);
const char *html_map_anchor(const Page *page, const Pad *pad, const char *configuration);

/* html_findings.c */
GPtrArray *html_causes(const Page *page, const GPtrArray *groups);
void html_changes(const Page *page);
void html_assumptions(const Page *page);
void html_findings(const Page *page);

/* html_declarations.c. Each writes C or C++, in which types link to their entries. */
void html_type(const Page *page, const Type *type);
void html_declaration(const Page *page, const Type *type, const char *name);
void html_symbol(const Page *page, const Symbol *symbol);

/* html_types.c */
/* Sets the page's `listed` and `typedefs`. */
void html_index_types(Page *page);
void html_types(const Page *page);

/* Each of these has a file of its name. */
void html_commits(const Page *page);
void html_history(const Page *page);
void html_interface(const Page *page);
void html_ledger(const Page *page);
void html_libraries(const Page *page);
