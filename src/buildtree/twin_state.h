/* What the parts of the twin share. */
#pragma once

#include "base/scratch.h"
#include "buildtree/mirror.h"
#include "buildtree/twin.h"

struct Twin {
    Arena *arena;
    Scratch *scratch;
    const char *prefix;
    const Site *site;
    const SiteFiles *files;
    const Strings *neighbours;
    const Workers *workers;
    GHashTable *mirrored;    /* path -> Mirrored */
    GHashTable *inputs;      /* paths */
    GHashTable *stems;       /* of the prerequisites */
    const char *search_path; /* "PATH=...", or NULL for that of this process */
    const char *personality; /* the processor that the kernel is to name; NULL for its own */
    bool shows_reads;
};

/* Whether the path is one that twin_own_path or twin_path has given. */
bool twin_owns(const Twin *twin, const char *path);
/* Notes the files that have been read or replaced so far. */
void twin_note_reads(Twin *twin);
/* Whether the file system notes when this file is read. */
bool file_shows_reads(const char *file);
