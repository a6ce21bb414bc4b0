/* Text as the tokens of the preprocessor. */
#pragma once

#include "base/lexer.h"
#include "base/vector.h"
#include "preprocess/lexicon.h"

typedef struct {
    Word word;          /* for a macro's parameter, its position */
    unsigned line : 29; /* 0 in a macro's body */
    unsigned is_spaced : 1;
    unsigned is_parameter : 1;
    unsigned is_painted : 1; /* it names a macro that it must never again expand as */
} PpToken;

typedef VECTOR(PpToken) PpTokens;

/* Collects spellings, so that a whole file takes the lexicon's lock once. */
typedef struct {
    PpTokens tokens; /* their words are set by token_reader_finish */
    VECTOR(Slice) spellings;
    const char *counted; /* how far the lines have been counted */
    const char *previous_end;
    uint32_t line;
} TokenReader;

/* Adds the tokens up to the next directive or the end, and returns that. */
Token token_reader_add_text(TokenReader *reader, Lexer *lexer);
/* Adds those of a part of a line. */
void token_reader_add(TokenReader *reader, Slice text);
/* The line of a place that lies after all that has been read. */
uint32_t token_reader_line(TokenReader *reader, const char *place);
/* The caller frees the items. */
PpTokens token_reader_finish(TokenReader *reader, Lexicon *lexicon);

/* The same for one piece of text. */
PpTokens tokens_of_text(Lexicon *lexicon, Slice text);

/* Appends the spellings, with one space where the tokens had any between them. */
void tokens_spell(const Lexicon *lexicon, const PpToken *tokens, size_t count, GString *out);
