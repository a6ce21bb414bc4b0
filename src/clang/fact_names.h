/* The conventions by which build systems name what they measured. */
#pragma once

#include "base/source.h"
#include "model/target.h"

typedef enum {
    FACT_SIZE,
    FACT_BITS,
    FACT_SIZE_EXPONENT, /* the power of two that its size is */
    FACT_ALIGNMENT,
    FACT_HAVE_TYPE,
    FACT_NEEDS_TYPE,  /* a feature that cannot exist without the type */
    FACT_HAVE_HEADER, /* its `type` is the header's name, or what follows HAVE_ */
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

/* For a generated macro that is no known fact, but whose name and value suggest one of the host
 * that is different on the target: a value that it might have there. NULL for any other line. */
const char *fact_suspect_value(const Abi *host, const Target *target, const Source *source,
                               const Directive *directive);
