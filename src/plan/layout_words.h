/* The words in some files that may bear on a layout: a macro of any other name cannot change one.
 */
#pragma once

#include "base/arena.h"
#include "base/source.h"

typedef struct LayoutWords LayoutWords;

LayoutWords *layout_words_new(Arena *arena);
/* The file must outlive the arena. */
LayoutWords *layout_words_of(Arena *arena, const Source *file);
void layout_words_add_line(LayoutWords *words, const Directive *line);
/* `more` must outlive `words`. */
void layout_words_add(LayoutWords *words, const LayoutWords *more);
/* Call it after the last file, before any question. */
void layout_words_settle(LayoutWords *words);

/* Whether the word stands in the files, or can be pasted together from words that do. */
bool layout_words_hold(const LayoutWords *words, Slice word);
