/* The declarations that one declaration's layouts and constants rest on. The syntax tree says which
 * they are, and a replay of the same source has their tokens. */
#pragma once

#include "headers/pads.h"
#include "preprocess/replay.h"

/* A declaration at its place in a trace. */
typedef struct {
    const Occurrence *occurrence;
    const char *file; /* real */
} Placed;

typedef struct {
    VECTOR(Placed) declarations;
    Words names;   /* another declaration of one of these could change it */
    bool is_whole; /* false where the tree and the trace differ, or a member is only guessed at */
} Closure;

typedef struct Closures Closures;

/* `wanted` accepts the project's files. All three must outlive it. */
Closures *closures_new(const Translation *parsed, const Trace *trace, Lexicon *lexicon,
                       FileFilter *wanted);
void closures_free(Closures *closures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Closures, closures_free)

/* That of the declarations in these lines. It holds until the next call. The declarations in which
 * the parse has errors are in every one. */
const Closure *closure_of(Closures *closures, const char *file, unsigned first_line,
                          unsigned last_line);
