/* Finds a syntax tree's declarations by their names, for the words that the tree does not resolve.
 */
#pragma once

#include "preprocess/lexicon.h"
#include "clang/translation.h"

typedef struct NameIndex NameIndex;

/* Lives as long as the arena. `own` accepts the project's files. */
NameIndex *name_index_new(Arena *arena, const Translation *parsed, Lexicon *lexicon,
                          FileFilter *own);
Word name_index_word(const NameIndex *index, CXCursor declaration);

/* These give lists of CXCursor. The first has what is declared outside any class. */
const GPtrArray *name_index_declarations(NameIndex *index, Word name);
/* The members of the project's classes. WORD_OPERATOR gives its operators that are in no class. */
const GPtrArray *name_index_members(NameIndex *index, Word name);
