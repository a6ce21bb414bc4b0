/* A parallel map, with a progress line for a terminal. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    guint jobs;
    bool show_progress;
} Workers;

typedef void (*ParallelTask)(void *item, void *context);

/* Calls task(item, context) for every item and waits. `activity` labels the progress line. */
void parallel_map(const Workers *workers, const char *activity, const GPtrArray *items,
                  ParallelTask task, void *context);

/* The progress line, for work that counts its own steps. */
void progress_show(const Workers *workers, const char *activity, guint finished, guint total);
void progress_end(const Workers *workers);
