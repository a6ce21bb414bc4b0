/* What the parts of the HTML report share. */
#pragma once

#include "report/markup.h"
#include "report/summary.h"

typedef struct {
    GString *out;
    Arena *arena;
    const Outcome *outcome;
    const Strings *targets, *configurations;
    GHashTable *listed; /* the references of the types that have an entry on the page */
} Page;

/* An id for an element: `prefix`, then the name with all but letters and digits encoded. */
const char *html_anchor(const Page *page, const char *prefix, const char *name);

/* html_pads.c */
void html_headroom(const Page *page);
void html_byte_maps(const Page *page);
/* html_commits.c */
void html_commits(const Page *page);

/* html_history.c */
void html_history(const Page *page);
/* html_findings.c */
void html_findings(const Page *page, const GPtrArray *groups, bool changes);
/* html_interface.c */
GHashTable *html_listed_types(const Page *page);
/* The type's spelling, linked to the entry of what it is made of. */
void html_type(const Page *page, const Type *type);
void html_interface(const Page *page);
