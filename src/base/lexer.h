/* C text as tokens, without preprocessing: enough to decide what is worth a real parse. */
#pragma once

#include "base/slice.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_LITERAL,
    TOKEN_PUNCTUATION,
    /* A whole logical line from its #, or configure's commented-out #undef. */
    TOKEN_DIRECTIVE,
} TokenKind;

typedef struct {
    TokenKind kind;
    Slice text;
} Token;

typedef struct {
    const char *at, *end;
    bool line_start;
} Lexer;

/* A lexer for a whole file, and one for text inside a line. */
Lexer lexer_for_file(Slice text);
Lexer lexer_for_fragment(Slice text);
Token lexer_next(Lexer *lexer);
/* The next word, also inside a directive. Returns false at the end. */
bool lexer_next_word(Lexer *lexer, Slice *word);

bool token_is(Token token, char punctuation);
