/* Files as the parser is to see them. The ones on disk never change. */
#pragma once

#include "clang/setting.h"

typedef struct {
    GHashTable *texts; /* interned real path -> GString */
} Overlay;

/* Starts with what the target itself needs. */
Overlay *overlay_new(const Setting *setting);
Overlay *overlay_copy(const Overlay *overlay);
void overlay_free(Overlay *overlay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overlay, overlay_free)

/* Returns the file's new text, which stays the overlay's. */
GString *overlay_set(Overlay *overlay, const char *path, Slice text);
/* NULL when the file is read from disk. */
GString *overlay_get(const Overlay *overlay, const char *path);
