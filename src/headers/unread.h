/* Records what could not be read: as findings, and as text that a comparison watches. */
#pragma once

#include "headers/request.h"
#include "clang/unit.h"

/* Notes why the header was not read. A note does not replace an error. */
void record_failure(const HeaderJob *job, const char *header, Finding *finding);
/* `header` is NULL when the whole target fails. */
void report_failure(const HeaderJob *job, const char *header, const GError *error);
/* `reported` maps the first error of each unit that failed so far to its Finding. */
void report_errors(const HeaderJob *job, GHashTable *reported, const Unit *unit,
                   const Reading *reading);
/* Leaves the header out with a note. `reason` is a clause, such as failure_excuse gives. */
void report_skipped(const HeaderJob *job, const Reading *reading, const char *reason);

/* The target must never be laid out with the host's C library: reports a unit that read it, and
 * returns false. Adds the host's other headers that it read to `borrowed`. */
bool check_homes(const HeaderJob *job, Strings *borrowed, const Unit *unit, const Reading *reading);

/* Stores the file's tokens, or those of `part` unless that is NULL. A comparison can then tell at
 * least whether they are the same. */
void watch_unread(const HeaderJob *job, const char *path, DefinitionKind kind, const char *part);
/* Whether a header that is skipped for this reason is watched. `reason` may be NULL. */
bool is_watched(const char *reason);

/* The finding for a file that the unit includes and that the build has failed to make, or NULL. */
Finding *unit_lacks_made_file(const HeaderJob *job, const Unit *unit);
