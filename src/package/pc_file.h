/* Finds and reads single .pc files. The only user of libpkgconf. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

typedef struct {
    const char *file;    /* "zlib.pc" */
    const char *written; /* "zlib >= 1.2" */
    bool is_internal;    /* it is linked, and gives clients no flags */
} Requirement;

typedef struct {
    const char *version, *prefix; /* NULL where it has none */
    Strings *libs;                /* the words of Libs and Libs.private */
    Strings *cflags;
    GPtrArray *requirements; /* Requirement, from every Requires field */
} PcFile;

const PcFile *pc_file_read(Arena *arena, const char *path, GError **error);
/* The same for a file that need not be on disk. */
const PcFile *pc_file_parse(Arena *arena, const char *path, const char *text, GError **error);

/* Adds the folders that pkgconf searches, in its order. `sysroot` may be NULL. */
void pc_file_add_search_path(const char *sysroot, Strings *folders);

typedef struct {
    const char *path; /* NULL for a package that pkgconf itself provides, and for none */
    bool is_met;      /* false also where the file has another version */
} PcMatch;

PcMatch pc_file_find(const Requirement *requirement, const Strings *folders);
