/* Finds pads in the syntax tree. */
#pragma once

#include "headers/import.h"

/* A place where a pad is declared, before its figures are taken. */
typedef struct {
    CXCursor record, field;
    CXCursor bound; /* null for a union */
    GArray *terms;  /* Term; NULL for a union, and for a negative bound that is no pad's */
    const char *wrapper;
} PadSite;

typedef bool (*FileFilter)(const char *path, const void *context);

/* The PadSite of every record in the files that `wanted` accepts. They live as long as the tree. */
GPtrArray *pad_sites_find(const Translation *parsed, FileFilter wanted, const void *context);

/* Whether the site's array has wrapped round to a huge one. */
bool pad_site_wrapped(const PadSite *site);

/* Imports the types that the site's figures depend on. */
void pad_site_import(Importer *importer, const PadSite *site);

/* Adds the site's pad, if it is one, from the model's figures for those types. */
void pad_site_add(Importer *importer, const PadSite *site);
