/* A macro's definition. Equal ones are one object, which lives as long as the lexicon. */
#pragma once

#include "preprocess/tokens.h"

typedef enum {
    MACRO_OBJECT,
    MACRO_FUNCTION,
    MACRO_VARIADIC,
    MACRO_LINE,     /* __LINE__ */
    MACRO_COUNTER,  /* __COUNTER__, with its next value as `parameter_count` */
    MACRO_OPERATOR, /* __has_builtin and its like, which only a condition may use */
    MACRO_STATE,    /* no macro, but an entry of a stack: a scope, a packing, a pushed macro */
} MacroKind;

typedef struct Macro {
    const struct Macro *below; /* the entry under it in its stack */
    const struct Macro *saved; /* what push_macro has put aside */
    MacroKind kind;
    uint32_t parameter_count;
    uint32_t needs_substitution; /* it has parameters or a ## */
    uint32_t count;
    PpToken body[];
} Macro;

/* `form` gives all but the body. */
const Macro *macro_new(Lexicon *lexicon, const Macro *form, const PpToken *body, uint32_t count);
/* From the tokens that follow the name in a #define. NULL where they are malformed. */
const Macro *macro_from_definition(Lexicon *lexicon, const PpToken *tokens, uint32_t count);
