/* The preprocessor's output, cut into the declarations of a file or a namespace. A cut is made
 * after a semicolon, or after what looks like the body of a function. */
#pragma once

#include "preprocess/macro_table.h"

/* Equal ones are one object, which lives as long as the lexicon. */
typedef struct {
    /* What else its meaning depends on: the namespaces round it, the stack of #pragma pack, and all
     * that the replay has not understood before it. */
    const Macro *scope, *packing, *history;
    uint64_t count;
    Word words[];
} Declaration;

/* Whether it stands for a line that was not understood, or for a file that was not found. */
bool declaration_is_gap(const Declaration *declaration);

typedef enum {
    BLOCK_CODE,
    BLOCK_INITIALISER,
    BLOCK_STRUCT,
    BLOCK_UNION,
    BLOCK_ENUM,
} BlockKind;

/* The part of a declaration that has been read, outside its braces. It starts zeroed. */
typedef struct {
    Word previous;
    BlockKind tag; /* BLOCK_CODE where it has none */
    unsigned brackets, angles;
    bool in_parameters, has_parameters, assigns;
    bool initialises; /* it has come to a constructor's initialisers */
} Head;

void head_add(Head *head, Word word);
/* What a brace would open here. */
BlockKind head_block(const Head *head);

typedef struct {
    Words words;
    Head head;
    unsigned braces;
    bool ends_with_brace, has_template_head;
    /* A brace in a template's head, as in `: full{true}`, looks like its body. So what follows may
     * be the rest of it, up to the next semicolon, and gets the word `template` at its end. */
    bool may_be_in_template;
} Splitter;

typedef enum {
    SPLIT_NOTHING,
    SPLIT_DECLARATION, /* the words are one */
    SPLIT_NAMESPACE,   /* they open one */
    SPLIT_LINKAGE,     /* they are extern "C" { */
    SPLIT_SCOPE_END,
} Split;

/* After any other answer than SPLIT_NOTHING, take the words and call splitter_restart. */
Split splitter_add(Splitter *splitter, Word word);
void splitter_restart(Splitter *splitter);
