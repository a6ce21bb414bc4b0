/* A titled table of words, which every format for people can print. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    Arena *arena;
    const char *title;
    GPtrArray *rows;        /* lists of strings; the first holds the headings */
    const char *conclusion; /* a sentence under it, or NULL */
    bool numeric;           /* all columns but the first hold numbers */
} Listing;

Listing *listing_new(Arena *arena, const char *title);
/* Starts a row with its first cell. */
void listing_row(Listing *listing, const char *first);
void listing_cell(Listing *listing, const char *format, ...) G_GNUC_PRINTF(2, 3);
