/* A stretch of text that need not end in a null byte. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *start;
    size_t length;
} Slice;

bool slice_is(Slice slice, const char *text);
bool slice_holds(Slice slice, const char *text);
/* Whether the regular expression matches anywhere in the slice. */
bool slice_matches(Slice slice, const char *pattern);
bool text_matches(const char *text, const char *pattern);
/* How many bytes the two have in common at their start. */
size_t text_shared_length(const char *a, const char *b);
/* Hash and equality for tables whose keys point to a Slice. */
unsigned slice_hash(const void *slice);
int slice_equal(const void *a, const void *b);
