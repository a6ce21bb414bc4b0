/* The conventions by which build systems name what they measured. */
#pragma once

#include "base/source.h"

typedef enum {
    FACT_SIZE,
    FACT_ALIGNMENT,
    FACT_HAVE_TYPE,
    FACT_NEEDS_TYPE, /* a feature that cannot exist without the type */
    FACT_BIG_ENDIAN,
    FACT_LARGE_FILES,
} FactKind;

typedef struct {
    FactKind kind;
    const char *type; /* as C spells it; NULL where the fact is not about a type */
} Fact;

/* Whether the file looks like the output of configure, CMake or Meson. */
bool source_is_generated(const Source *source);

bool fact_recognise(const Source *source, bool generated, const Directive *directive, Fact *fact);
