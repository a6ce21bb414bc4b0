/* Findings as a code review shows them: what the CI formats share. */
#pragma once

#include "report/group.h"

typedef struct {
    const Finding *finding;
    const char *path; /* from the top of the repository; never NULL */
    uint32_t line;    /* from 1 */
    const char *text; /* the headline, the figures and the details */
    /* Stays the same while lines move and figures change, and is unique in the run. */
    const char *fingerprint;
} Annotation;

/* Annotation, errors first. Notes are left out unless they are waived findings. */
GPtrArray *annotations_of(Arena *arena, const Outcome *outcome);

/* The file's path from the top of the repository, or NULL when it is not there. */
const char *in_repository(const Outcome *outcome, const char *path);

/* Appends a line for each detail. */
void append_details(GString *text, const Finding *finding);
