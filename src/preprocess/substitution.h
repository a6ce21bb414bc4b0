/* Puts a macro's arguments into its body, with # and ##. */
#pragma once

#include "preprocess/macro_table.h"

typedef struct {
    const PpToken *tokens;
    uint32_t count;
} TokenRange;

typedef struct {
    Lexicon *lexicon;
    MacroTable *macros;
    const Macro *macro;
    const TokenRange *arguments;
    bool omits_variable_part; /* the call has not even the comma before those arguments */
    /* The argument at that position with its macros expanded. */
    TokenRange (*expanded)(void *context, uint32_t position);
    void *context;
    uint64_t
        most_tokens; /* it stops when it has made more, where a byte of a new token counts too */

    PpTokens out;
    uint64_t new_bytes;
} Substitution;

/* The caller frees the items of `out`. */
void substitute(Substitution *substitution);
