/* A file as its directives and the tokens between them. Each text is lexed once. */
#pragma once

#include "preprocess/macro.h"

typedef enum {
    LINE_IGNORED, /* #warning and its like */
    LINE_IF,
    LINE_IFDEF,
    LINE_IFNDEF,
    LINE_ELSE,
    LINE_ENDIF,
    LINE_DEFINE,
    LINE_UNDEF,
    LINE_INCLUDE,
    LINE_INCLUDE_NEXT,
    LINE_IMPORT,
    LINE_PRAGMA, /* or a #line, which counts as one that is not understood */
    LINE_FAULT,  /* #error, and a line that is malformed or not known */
    LINE_END,    /* of the file */
} LineKind;

/* What an #include asks for. */
typedef struct {
    Word name; /* WORD_END where macros give it */
    bool is_quoted;
} HeaderName;

typedef struct {
    LineKind kind;
    bool continues;  /* it is a later branch of a conditional, such as an #elif */
    uint32_t number; /* in the file */
    /* Positions among the tokens: the text before the line, then what follows the keyword. */
    uint32_t text, operands, end;
    uint32_t next_branch, endif; /* positions among the lines */
    uint32_t resumption;         /* how many includes the file has up to here, this one too */
    HeaderName header;
    const Macro *macro;
} Line;

struct Stretch;

typedef struct {
    const PpToken *tokens;
    const Line *lines;
    uint32_t resumption_count;
    /* For the start, and for the place after each include: what replays from there have done. */
    const struct Stretch *_Atomic *stretches;
    uint32_t name_count; /* the lexicon's, once the file was in it */
    bool may_have_raw_string;
} LexedFile;

const LexedFile *lexed_file(Lexicon *lexicon, Slice text);

bool line_includes(const Line *line);
