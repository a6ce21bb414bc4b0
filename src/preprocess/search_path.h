/* Where includes lead. Belongs to one thread at a time. */
#pragma once

#include "base/arena.h"
#include "base/list.h"
#include "preprocess/lexed_file.h"

typedef struct IncludeFolder IncludeFolder;

/* A file as an include has reached it. */
typedef struct ReachedFile {
    const char *path, *real;
    IncludeFolder *folder;
    struct ReachedFile *first; /* the first one with this real path */
    void *state;               /* the replay's own */
} ReachedFile;

/* What stands between the preprocessor and the disk. */
typedef struct {
    bool (*exists)(void *context, const char *path);
    /* The names of the files that may exist though the disk lacks them. */
    GHashTable *virtual_names;
    void *context;
} FileSystem;

typedef struct IncludeFinder IncludeFinder;

IncludeFinder *include_finder_new(Arena *arena, Lexicon *lexicon, FileSystem files);
/* The file at this path, which is not looked for. */
ReachedFile *include_finder_file(IncludeFinder *finder, const char *path);

typedef enum {
    SEARCH_QUOTED, /* -iquote */
    SEARCH_USER,   /* -I */
    SEARCH_SYSTEM, /* -isystem */
    SEARCH_LAST,   /* -idirafter */
} SearchKind;

typedef struct {
    SearchKind kind;
    const char *path;
    const Strings *shown; /* the only entries of it that are found; NULL for all */
} SearchFolder;

typedef struct SearchPath SearchPath;

/* Orders the folders, and drops those that are repeated, as a compiler does. */
const SearchPath *search_path_new(IncludeFinder *finder, const SearchFolder *folders, size_t count);

typedef struct {
    ReachedFile *file; /* NULL where there is none */
    uint32_t next;     /* where its #include_next goes on; 0 if it was not found through the path */
} Found;

Found search_path_find(IncludeFinder *finder, const SearchPath *path, Found includer,
                       HeaderName header, bool is_next);
