/* Expands macros, one token at a time. */
#pragma once

#include "preprocess/macro_table.h"

typedef struct {
    const PpToken *at, *end;
    PpToken *owned; /* or NULL */
    Word macro;     /* whose expansion it is; WORD_END for a list that is expanded by itself */
    bool is_spaced; /* for its first token */
    bool has_begun;
} Expansion;

typedef struct {
    Lexicon *lexicon;
    MacroTable *macros;
    const PpToken *at, *end; /* the file's text, up to its next directive */
    /* Obeys that directive within a macro's arguments, and sets the two above. False at an include
     * and at the file's end. */
    bool (*go_on)(void *context);
    void *context;

    VECTOR(Expansion) stack;
    uint32_t line;      /* of the file's latest token */
    uint32_t use_line;  /* the same, but for those that are a macro's arguments */
    uint32_t depth;     /* of arguments within arguments */
    uint64_t made;      /* how many tokens the current use of a macro has made; 0 at a directive */
    uint64_t steps;     /* the same for the unit */
    Word outermost;     /* that macro */
    bool owes_space;    /* to the next token, for a macro that came to nothing */
    bool is_confused;   /* it has met what a compiler refuses; the reader resets this */
    bool is_over_limit; /* from then on it gives only WORD_END */
} Expander;

/* WORD_END at the next directive, or at the end of a list. */
PpToken expander_next(Expander *expander);
PpToken expander_next_unexpanded(Expander *expander);
Word expander_peek(Expander *expander);

/* Reads these tokens, and nothing after them, until expander_end_list. */
void expander_begin_list(Expander *expander, const PpToken *tokens, uint32_t count);
void expander_end_list(Expander *expander);
/* Adds the tokens to `out` with their macros expanded. */
void expander_expand_list(Expander *expander, const PpToken *tokens, uint32_t count, PpTokens *out);

/* Drops what has not been read. */
void expander_reset(Expander *expander);
