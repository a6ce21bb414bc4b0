/* Temporary folders, removed when released and when the program is interrupted. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path;
} Scratch;

Scratch *scratch_new(GError **error);
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

/* Writes a file below the folder, making the folders on the way. */
bool scratch_write(const Scratch *scratch, const char *name, const char *text, GError **error);
