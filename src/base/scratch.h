/* Temporary folders, removed when released and when the program is interrupted. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Scratch {
    char *path;
    struct Scratch *older;
} Scratch;

Scratch *scratch_new(GError **error);
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

/* Whether a signal is waiting for the folders to be released. Long work should then end. */
bool scratch_is_interrupted(void);

/* Removes every folder that is left. Safe in a signal handler. */
void scratch_remove_after_crash(void);

/* Writes a file below the folder, making the folders on the way. */
bool scratch_write(const Scratch *scratch, const char *name, const char *text, GError **error);
