/* C text as tokens, without preprocessing: enough to decide what is worth a real parse. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *start;
    size_t length;
} Slice;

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

bool slice_is(Slice slice, const char *text);
bool slice_holds(Slice slice, const char *text);
/* Whether the regular expression matches anywhere in the slice. */
bool slice_matches(Slice slice, const char *pattern);
bool text_matches(const char *text, const char *pattern);
bool token_is(Token token, char punctuation);
/* Hash and equality for tables whose keys point to a Slice. */
unsigned slice_hash(const void *slice);
int slice_equal(const void *a, const void *b);
