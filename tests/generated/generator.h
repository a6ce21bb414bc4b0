/* Makes C types from a list of numbers. Every list gives valid C, and a shorter list or a lower
 * number gives simpler C, so shrinking a sample is shrinking its list. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    PROBE_PLAIN,
    PROBE_BITFIELD,
    PROBE_FLEXIBLE,
} ProbeKind;

/* A member, by its path from the record. */
typedef struct {
    char *path;
    ProbeKind kind;
} Probe;

typedef struct {
    char *name, *spelling;
    GArray *probes;          /* Probe */
    size_t head_at, body_at; /* in the sample's text: after the keyword, and after the brace */
} Record;

/* A few records, with the typedefs, enums and macros that they need. */
typedef struct {
    GByteArray *choices;
    GString *text;
    GArray *records; /* Record; their names match RECORD_PATTERN */
} Sample;

#define RECORD_PATTERN "rec*"

/* `id` goes into each name, so that many samples can share a header. Choices past the end of the
 * list come from `random`, or are 0 where that is NULL. */
Sample *sample_new(unsigned id, const GByteArray *choices, GRand *random);
void sample_free(Sample *sample);
/* Samples that hold exactly this many records. */
GPtrArray *samples_new(guint32 seed, guint32 batch, unsigned record_count);
char *samples_header(const GPtrArray *samples);
