/* One change between two releases, as data. Each has a finding of its own, so that a waiver covers
 * only what it names. model/wording.h puts it into English. */
#pragma once

#include "model/finding.h"

typedef enum {
    SUBJECT_FUNCTION,
    SUBJECT_OBJECT,
    SUBJECT_TYPE,
    SUBJECT_CONSTANT,
    SUBJECT_PAD, /* by the name of its wrapper, or of its payload */
    SUBJECT_VERSION,
    SUBJECT_LIBRARY,
} SubjectKind;

/* What changed. The rule says what that means for programs. */
typedef enum {
    FACT_ADDED,
    FACT_REMOVED,
    FACT_NAME,
    FACT_KIND, /* struct or union; function or object */
    FACT_TYPE, /* the ground says how */
    FACT_SIZE_BYTES,
    FACT_ALIGN_BYTES,
    FACT_OFFSET_BYTES,
    FACT_OFFSET_BITS,
    FACT_WIDTH_BITS,
    FACT_SIGN,      /* of a bit-field */
    FACT_WRAPPED,   /* a member became a record that holds its old value */
    FACT_UNWRAPPED, /* the reverse */
    FACT_ABSORBED,  /* a member's bytes are part of the new member */
    FACT_OPAQUE,
    FACT_ARGUMENT_REGISTERS,
    FACT_RESULT_REGISTERS,
    FACT_THREAD_LOCAL,
    FACT_READ_ONLY,
    FACT_BINDING, /* the library no longer uses a program's copy of an object */
    FACT_EXPORT_MARK,
    FACT_BYTE_ORDER,
    FACT_RESPELLED, /* the same bytes, as another type */
    FACT_INNER_LAYOUT,
    FACT_REUSED, /* a constant is gone, and `new` has its value */
    FACT_TOKENS,
    FACT_VALUE,
    FACT_PAD_BYTES,
    FACT_PAYLOAD_BYTES,
    FACT_SONAME,
    FACT_OLD_VERSION, /* a new symbol has one that the old library defines */
    FACT_SLOT,        /* of a virtual function */
    FACT_SLOT_ADDED,
    FACT_SLOT_REMOVED,
    FACT_PURE,          /* a virtual function lost its body */
    FACT_BASE_BYTES,    /* those that a derived class cannot reuse */
    FACT_INDIRECT_BASE, /* a base is now one of the base `new` */
    FACT_STATIC,        /* a member function has gained or lost its object */
    /* A mangled name changed from `old` to `new`, because of: */
    FACT_QUALIFIERS,
    FACT_PARAMETER_ADDED,
    FACT_PARAMETERS,
    FACT_ABI_TAG,
    FACT_SCOPE,
    FACT_COUNT
} Fact;

/* How a type differs from the one that stood in its place. */
typedef enum {
    HOW_SIZE, /* these four have figures */
    HOW_ALIGNMENT,
    HOW_LENGTH,
    HOW_PARAMETER_COUNT,
    HOW_QUALIFIERS,
    HOW_SIGN,
    HOW_BOOL,
    HOW_NULL_REFUSED,
    HOW_PROMISE_LOST,
    HOW_ENUM_AND_INTEGER,
    HOW_OTHER_ENUM,
    HOW_OTHER_TYPE,
    HOW_OTHER_KIND,
    HOW_REPRESENTATION,
    HOW_FLOAT_FORMAT,
    HOW_LONGER_ARGUMENT,
    HOW_POINTER_DEPTH,
    HOW_CODE_AND_DATA,
    HOW_VOID_POINTER,
    HOW_OPAQUE_POINTEE,
    HOW_POINTER_AND_INTEGER,
    HOW_REFERENCE,
    HOW_RESULT_LOST,
    HOW_CALLBACK_RESULT,
    HOW_RESULT_IN_REGISTER,
    HOW_RESULT_IN_MEMORY,
    HOW_CONVENTION,
    HOW_PROTOTYPE,
    HOW_VARIADIC,
    HOW_EXCHANGED, /* it has the name that parameter `old` had */
    HOW_COUNT
} How;

/* A parameter or the result of a function type. */
typedef struct Passed {
    uint32_t parameter; /* from 1; 0 for the result */
    const Type *old, *new;
    const struct Passed *inner; /* where it is a callback, the place in that; else NULL */
} Passed;

typedef struct {
    How how;
    uint64_t old, new;    /* the figures, where `how` has them */
    const Passed *passed; /* NULL unless it lies in a parameter or a result */
} Ground;

typedef struct {
    enum {
        VALUE_NONE,
        VALUE_NUMBER,
        VALUE_BOOL, /* in `number` */
        VALUE_TEXT,
    } kind;
    Number number;
    const char *text;
} FactValue;

typedef struct Difference {
    RuleId rule;
    SubjectKind kind;
    const char *subject;
    /* Of a record or a wrapper; with `in_signature`, "parameter 2" or "result". NULL for a change
     * of the whole subject. */
    const char *member;
    bool in_signature;
    Fact fact;
    FactValue old, new;
    Ground ground;           /* for FACT_TYPE */
    const char *symbol;      /* the name that the linker has for a function or object */
    const char *enumeration; /* that holds a constant, or NULL */
    const char *version;     /* of a symbol that came or went, or NULL */
    const char *new_member;  /* the addition that made it move or grow, or NULL */
    const char *reserved;    /* the old member whose room it takes, or NULL */
    const char *since;       /* for a pad, the old release's name where it has one */
    int64_t free_bytes;      /* for FACT_PAYLOAD_BYTES */
} Difference;

FactValue value_of_number(Number number);
FactValue value_of_count(uint64_t count);
FactValue value_of_bool(bool truth);
FactValue value_of_text(const char *text);
/* The type's spelling, which lives in `arena`. */
FactValue value_of_type(Arena *arena, const Type *type);

/* Adds the finding of a change. Its strings are copied; `ground.passed` must outlive `findings`. */
Finding *findings_add_difference(Findings *findings, const Model *model, Place place,
                                 Difference difference);

/* The member that a finding is about, or NULL. */
const char *finding_member(const Finding *finding);

/* The fact's name in JSON. */
const char *fact_name(Fact fact);
