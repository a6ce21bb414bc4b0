/* Finds pads in the syntax tree. */
#pragma once

#include "model/pad.h"
#include "clang/translation.h"

/* A place where a pad is declared, before its figures are taken. */
typedef struct {
    PadKind kind;
    CXCursor record; /* null for an assertion */
    CXCursor field;  /* the array, what holds the assertion, or the use of an instance */
    CXCursor bound;  /* or the condition, or what holds it in a template; null for a union */
    GArray *terms;   /* Term; NULL for a union, and for a negative bound that is no pad's */
    const char *wrapper;
    CXCursor instance; /* of the template that asserts it; else zero */
    bool strict;       /* the payload must be smaller than the budget */
    bool fails;        /* an assertion, by libclang's figures */
    const char *doubt; /* why its figures may be wrong, or NULL */
} PadSite;

/* The PadSite of every record and assertion in the files that `wanted` accepts. They live as long
 * as the tree. */
GPtrArray *pad_sites_find(const Translation *parsed, FileFilter *wanted);

/* Whether the site's array has wrapped round to a huge one. */
bool pad_site_wrapped(const PadSite *site);
