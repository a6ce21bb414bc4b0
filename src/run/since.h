/* The old side of --since: the same input, with the tracked files as they were at a revision. */
#pragma once

#include "run/inputs.h"

typedef struct {
    Run *run;
    Run *past; /* reads the revision, into an outcome of its own */
    const char *revision, *commit, *top;
    const GPtrArray *files; /* ChangedFile */
    Code code;
} Since;

/* `paths` are the inputs. It lives in the run. */
Since *since_open(Run *run, const char *revision, const Strings *paths, GError **error);

/* Names the revision's models (Model), and makes what could not be read there the run's. */
void since_adopt(const Since *since, const GPtrArray *models);
