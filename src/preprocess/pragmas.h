/* What a pragma does to the state of a replay. */
#pragma once

#include "preprocess/expander.h"

typedef enum {
    PRAGMA_HARMLESS,
    PRAGMA_ONCE,
    PRAGMA_LAYOUT, /* it may change the declaration that it stands in, and those after it */
} PragmaEffect;

PragmaEffect pragma_obey(Expander *expander, const PpToken *tokens, uint32_t count);

/* Gives every later declaration of the unit another identity, as these tokens may have changed what
 * it means. */
void history_add(Lexicon *lexicon, MacroTable *macros, const PpToken *tokens, uint32_t count);
