/* What the dynamic loader reads in a file. Nothing is loaded or run. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

/* Its strings are interned, and NULL where the file has none. */
typedef struct {
    const char *target; /* the loader passes over a library for another one */
    const char *soname, *rpath, *runpath;
    unsigned machine;   /* e_machine */
    Strings *needed;    /* DT_NEEDED and DT_FILTER */
    Strings *filtees;   /* DT_FILTER and DT_AUXILIARY */
    Strings *auxiliary; /* loaded where they are found */
    bool is_program;
    bool is_debug_file;
    bool no_default_folders;
} Dynamic;

/* A statically linked program needs nothing. An object or an archive is an error. */
const Dynamic *dynamic_read(Arena *arena, const char *path, GError **error);
