/* Holds abicheck's readers against gcc, on generated C types and C++ classes. */
#pragma once

#include "generated/generator.h"
#include "generated/hierarchy.h"

#include <jansson.h>
#include <stdint.h>

typedef enum {
    READER_HEADERS,
    READER_DWARF,
    READER_COUNT,
} Reader;

typedef struct {
    const char *triple;
    bool big_endian;
    unsigned dwarf_version;
    const char *skew; /* a flag that only the oracle gets, or NULL */
    /* For classes */
    const char *standard;
    Reader first_reader;
    const char *zig; /* the target's name in zig, where that is its compiler; else NULL */
} Setup;

/* From best to worst. */
typedef enum {
    AGREED,
    AGREED_BY_INFERENCE, /* the alignment is marked as inferred, and is gcc's */
    MISINFERRED,         /* it is marked as inferred and is not gcc's; all other figures are */
    REFUSED,             /* exit status 2, or a figure that is marked as unknown */
    DISAGREED,
    RESULT_COUNT,
} Result;

typedef struct {
    unsigned counts[RESULT_COUNT];
    char **complaints; /* for each sample, its first disagreement or NULL */
    unsigned sample_count;
} Tally;

/* commands.c */
G_NORETURN void die(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Returns the exit status. `out` may be NULL, and then the command must succeed. */
int run_in(const char *folder, char **out, const char *format, ...) G_GNUC_PRINTF(3, 4);
void write_in(const char *folder, const char *name, const char *text);
GBytes *read_in(const char *folder, const char *name);

/* oracle.c */
/* Compiles types.h in the folder to types.o, and returns gcc's figures as uint64_t. Each record
 * has its size and alignment in bytes, then each probe's offset and size in bits. */
GArray *oracle_figures(const Setup *setup, const GPtrArray *samples, const char *folder);

/* Removes the samples that zig's compiler refuses, such as an array of a type that it aligns beyond
 * its size. */
void oracle_drop_refused(const Setup *setup, GPtrArray *samples, const char *folder);

/* passing.c */
/* For each record of types.h, where zig's compiler passes and returns it: "SI M" is an SSE and an
 * integer register as an argument, and memory as a result. */
GPtrArray *oracle_passing(const Setup *setup, const GPtrArray *samples, const char *folder);
/* The same from what `abicheck show` says of a type. */
char *shown_passing(const json_t *type);

/* trial.c */
void trial_run(const Setup *setup, GPtrArray *samples, Tally tallies[READER_COUNT]);
void tallies_clear(Tally tallies[READER_COUNT]);

/* class_oracle.c */
/* Compiles classes.hpp in the folder to oracle.o, and returns g++'s figures by the name of each
 * class, under a baseline's keys. "members" and "virtuals" map names to offsets and slots. */
json_t *class_oracle(const Setup *setup, const GPtrArray *hierarchies, const char *folder);
/* Compilers space template arguments differently. */
char *without_arguments(const char *name);

/* class_trial.c */
/* A hierarchy counts once, by its worst result. Its complaint begins with its text. */
void class_trial_run(const Setup *setup, const GPtrArray *hierarchies, Tally tallies[READER_COUNT]);

/* shrink.c */
/* The text of a small sample on which the reader still disagrees, and the disagreement. */
char *shrink(const Setup *setup, Reader reader, const Sample *failing);
