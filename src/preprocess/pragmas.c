#include "preprocess/pragmas.h"

void history_add(Lexicon *lexicon, MacroTable *macros, const PpToken *tokens, uint32_t count)
{
    Macro entry = {macro_table_get(macros, WORD_HISTORY), .kind = MACRO_STATE};
    macro_table_set(macros, WORD_HISTORY, macro_new(lexicon, &entry, tokens, count));
}

static Word name_for(Expander *expander, const char *prefix, const char *text, size_t length)
{
    g_autofree char *spelling = g_strdup_printf("%s%.*s", prefix, (int)length, text);
    Word word = lexicon_word_of(expander->lexicon, spelling);
    macro_table_reserve(expander->macros, word / 2 + 1);
    return word;
}

/* Each macro has a stack of its own, under a name that no identifier has. */
static void push_or_pop_macro(Expander *expander, Word quoted, bool pushes)
{
    MacroTable *macros = expander->macros;
    Slice text = lexicon_spelling(expander->lexicon, quoted);
    Word name = name_for(expander, "", text.start + 1, text.length - 2);
    Word stack = name_for(expander, "pushed ", text.start + 1, text.length - 2);
    const Macro *top = macro_table_get(macros, stack);
    if (pushes) {
        Macro entry = {top, macro_table_get(macros, name), .kind = MACRO_STATE};
        macro_table_set(macros, stack, macro_new(expander->lexicon, &entry, NULL, 0));
    } else if (top) {
        macro_table_set(macros, name, top->saved);
        macro_table_set(macros, stack, top->below);
    }
}

/* The top of the stack holds the packing in force. Returns false for a form with a name in it, on
 * which compilers differ. */
static bool pack(Expander *expander, const char *text, const PpToken *tokens, uint32_t count)
{
    const Macro *top = macro_table_get(expander->macros, WORD_PACKING);
    bool has_number = text_matches(text, "^pack ?\\( ?(push ?, ?)?(1|2|4|8|16) ?\\)$");
    bool pushes = text_matches(text, "^pack ?\\( ?push");
    if (!has_number && !text_matches(text, "^pack ?\\( ?(push|pop)? ?\\)$"))
        return false;
    if (text_matches(text, "pop")) {
        top = top && top->parameter_count > 0 ? top->below : top;
    } else {
        /* An entry counts those that are pushed under it. */
        Macro entry = {pushes ? top
                       : top  ? top->below
                              : NULL,
                       .kind = MACRO_STATE,
                       .parameter_count = (top ? top->parameter_count : 0) + pushes};
        bool keeps = pushes && !has_number && top;
        const PpToken *value = keeps ? top->body : &tokens[count - 2];
        uint32_t length = keeps ? top->count : has_number;
        top = length + entry.parameter_count > 0
                  ? macro_new(expander->lexicon, &entry, value, length)
                  : NULL;
    }
    macro_table_set(expander->macros, WORD_PACKING, top);
    return true;
}

PragmaEffect pragma_obey(Expander *expander, const PpToken *tokens, uint32_t count)
{
    g_autoptr(GString) text = g_string_new("");
    tokens_spell(expander->lexicon, tokens, count, text);
    /* The compilers only warn of what follows a pragma that they know. */
    if (text_matches(text->str, "^once\\b"))
        return PRAGMA_ONCE;
    if (text_matches(text->str,
                     "^((GCC|clang) (diagnostic|system_header|visibility|poison|warning|unroll|"
                     "ivdep|loop|deprecated|assume_nonnull)|omp|acc|STDC|weak|message|warning|"
                     "(end)?region|mark|ident|comment|(no)?unroll|redefine_extname)\\b"))
        return PRAGMA_HARMLESS;
    if (text_matches(text->str, "^(push|pop)_macro ?\\( ?\"[A-Za-z_]\\w*\" ?\\)")) {
        push_or_pop_macro(expander, tokens[2].word, g_str_has_prefix(text->str, "push"));
        return PRAGMA_HARMLESS;
    }
    /* An unknown pragma may change layouts, but these would change the tokens too. */
    expander->is_confused |= text_matches(text->str, "^(push|pop)_macro\\b");
    /* Once one pragma is not understood, neither is what a later one does to the stack. */
    bool is_understood = !macro_table_get(expander->macros, WORD_HISTORY) &&
                         pack(expander, text->str, tokens, count);
    if (!is_understood) {
        PpTokens expanded = {0};
        expander_expand_list(expander, tokens, count, &expanded);
        history_add(expander->lexicon, expander->macros, tokens, count);
        history_add(expander->lexicon, expander->macros, expanded.items, expanded.count);
        g_free(expanded.items);
    }
    return PRAGMA_LAYOUT;
}
