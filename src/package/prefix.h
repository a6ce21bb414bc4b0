/* One installed version of a dependency: an install, an unpacked package or a conda environment. */
#pragma once

#include "contract/selection.h"

typedef struct {
    const char *given; /* as the user wrote it */
    const char *path;
    const char *label; /* its version where that is known, else the folder's name */
    bool has_version;
    bool is_system;      /* it holds much else than the dependency, as /usr does */
    bool is_environment; /* conda's */
    Strings *include_folders, *library_folders;
    Strings *top_names; /* the entries of its include folders */
} Prefix;

Prefix *prefix_open(Arena *arena, const Selection *selection, const char *path, GError **error);

/* The path below the deepest include folder that holds it, or NULL. */
const char *prefix_header_name(const Prefix *prefix, const char *path);
bool prefix_has_header(const Prefix *prefix, const char *name);

/* Names the prefix by the version of the package that has this header, where it says. */
void prefix_find_version(Prefix *prefix, const char *header);
