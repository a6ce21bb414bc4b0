/* One copy of each spelling, macro, declaration and file that the preprocessor meets, so that equal
 * ones have one address or number. All of a run's replays share it, from any thread. */
#pragma once

#include "base/slice.h"
#include "preprocess/vocabulary.h"

#include <glib.h>

typedef struct Lexicon Lexicon;

Lexicon *lexicon_new(void);
void lexicon_free(Lexicon *lexicon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lexicon, lexicon_free)

Word lexicon_word(Lexicon *lexicon, Slice spelling);
Word lexicon_word_of(Lexicon *lexicon, const char *spelling);
void lexicon_words(Lexicon *lexicon, const Slice *spellings, size_t count, Word *out);
/* It ends with a null byte. */
Slice lexicon_spelling(const Lexicon *lexicon, Word word);
/* Every identifier so far is below twice this. */
uint32_t lexicon_name_count(Lexicon *lexicon);

/* The lexicon's copy of these bytes. */
const void *lexicon_share(Lexicon *lexicon, const void *bytes, size_t length);
/* Such copies are numbered from 0. */
uint32_t shared_number(const void *shared);
/* A place for what has been worked out from the copy; NULL at first. */
void *_Atomic *shared_note(const void *shared);

/* Frees the memory with the lexicon, and returns it. */
void *lexicon_own(Lexicon *lexicon, void *memory);
