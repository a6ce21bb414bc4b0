/* One group of the interface in the HTML report: its names, as each target has them. */
#pragma once

#include "report/html_page.h"

typedef struct {
    const char *name;
    const void **items; /* for each of the page's columns; NULL where that target lacks it */
    const void *first;
} Named;

typedef struct {
    const Page *page;
    GHashTable *by_name;
    GPtrArray *entries; /* Named */
} Catalogue;

Catalogue catalogue_new(const Page *page);
/* The first item of a name in a column stays. */
void catalogue_add(Catalogue *catalogue, const char *name, guint column, const void *item);

/* Writes the group, unless it is empty. */
void catalogue_write(const Catalogue *catalogue, const char *title,
                     void (*write_entry)(const Page *, const Named *));

/* Writes the figure of each item, with the targets where those disagree or some lack the entry. */
void catalogue_write_figures(const Page *page, const Named *entry,
                             const char *(*figure)(Arena *, const void *));

/* Writes the link that gives an entry's address. */
void catalogue_write_address(const Page *page, const char *anchor);
