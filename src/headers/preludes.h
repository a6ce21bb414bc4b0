/* As much of a source as it takes to reach a header. */
#pragma once

#include "base/arena.h"
#include "base/source.h"

typedef enum {
    PRELUDE_WHOLE,
    PRELUDE_LEAN,       /* without the includes that only the source itself needs */
    PRELUDE_DIRECTIVES, /* and without its code, which is in a language that is not read */
} PreludeKind;

/* The source's text up to the end of the directive that starts on that line, or for 0 of the last.
 * `folders` are the project's include folders. */
const char *prelude_of(Arena *arena, Sources *sources, const Source *source, unsigned line,
                       const Strings *folders, PreludeKind kind);
