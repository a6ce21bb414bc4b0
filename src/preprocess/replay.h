/* Preprocesses units as one compiler would, many times faster: it says which files a unit reads and
 * which declarations it has, with their macros expanded. Belongs to one thread at a time. */
#pragma once

#include "preprocess/search_path.h"
#include "preprocess/stretch.h"

/* The compiler, and the files as it sees them. */
typedef struct {
    const char *predefined;   /* directives */
    const Strings *operators; /* __has_builtin and its like */
    FileSystem files;
    /* The text need last only until the next call. Its start is NULL where it cannot be read. */
    Slice (*read)(void *context, const char *path);
    bool (*answer)(void *context, const char *question, int64_t *value);
} ReplayHost;

typedef struct Replayer Replayer;

/* Lives as long as the arena. The host's functions get the context of its `files`. */
Replayer *replayer_new(Arena *arena, Lexicon *lexicon, const ReplayHost *host);

typedef struct ReplayCommand ReplayCommand;

/* `preamble` has the directives that stand for -D, -U and -include. */
const ReplayCommand *replay_command_new(Replayer *replayer, const SearchFolder *folders,
                                        size_t count, const char *preamble);

/* One stretch of a file that a unit has read. */
typedef struct {
    const Stretch *stretch;
    const ReachedFile *file;
    /* For the unit's source, the line of the include or of the end at which the stretch stops; 0
     * for any other file. */
    uint32_t stop_line;
    bool starts_inside; /* a declaration or a scope is open at its start */
} Visit;

typedef struct {
    const Visit *visits; /* those of the source, and the others that have declarations */
    uint32_t visit_count;
    const ReachedFile *const *files; /* each real one once */
    uint32_t file_count;
    bool has_gap;
} Trace;

/* The Occurrence list of the declarations that take in that line of a file. */
GPtrArray *trace_occurrences_at(const Trace *trace, const char *real, uint32_t line);

/* A file that is read with another text than the host's. */
typedef struct {
    const char *real;
    Slice text;
} Replacement;

/* The trace lives in `arena`. Fails only past a limit. */
const Trace *replay(Replayer *replayer, const ReplayCommand *command, const char *source,
                    const GArray *replacements, Arena *arena, GError **error);
