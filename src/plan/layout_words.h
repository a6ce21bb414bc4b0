/* The words that may bear on the layouts of one header: a macro of any other name cannot change
 * them. They start from the header's declarations, and each brings the passages that it names. */
#pragma once

#include "plan/outline.h"

typedef struct LayoutWords LayoutWords;

LayoutWords *layout_words_new(Arena *arena);
/* Its passages count as soon as they are named. */
void layout_words_offer(LayoutWords *words, const Outline *outline);
/* Notes that the header includes this file, and so does not lack what it declares. */
void layout_words_declare(LayoutWords *words, const Outline *outline);
/* These count at once, with their conditions. */
void layout_words_add(LayoutWords *words, const GPtrArray *passages);
/* Those count that may declare a type. */
void layout_words_add_calls(LayoutWords *words, const Outline *outline);
void layout_words_add_line(LayoutWords *words, const Source *file, const Directive *line);
void layout_words_add_conditions(LayoutWords *words, const Source *file, const Directive *line);
/* Adds the words that the file's conditions test, as those of a dependency's settings. */
void layout_words_add_settings(LayoutWords *words, const Source *file);
/* Adds all that the words name. Call it before any question. Returns whether there is a new word
 * since the last call. */
bool layout_words_settle(LayoutWords *words);

/* Whether the word counts, or can be pasted together from words that do. */
bool layout_words_hold(const LayoutWords *words, Slice word);
/* Whether an #if of the project that counts has it. */
bool layout_words_test(const LayoutWords *words, Slice word);
/* Whether the outline declares a type or a constant that is needed, and that the header's own
 * includes lack. */
bool layout_words_need(const LayoutWords *words, const Outline *outline);
/* Whether another file that was offered declares one of those too. */
bool layout_words_have_rival(const LayoutWords *words, const Outline *outline);
/* Whether the word means something where no macro defines it: to the language, the header's own
 * includes or a dependency. */
bool layout_words_know(const LayoutWords *words, Slice word);
