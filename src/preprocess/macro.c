#include "preprocess/macro.h"

#include <string.h>

enum {
    MOST_PARAMETERS = 1 << 12
};

const Macro *macro_new(Lexicon *lexicon, const Macro *form, const PpToken *body, uint32_t count)
{
    size_t bytes = sizeof(Macro) + count * sizeof(PpToken);
    g_autofree Macro *macro = memcpy(g_malloc(bytes), form, sizeof *form);
    macro->count = count;
    for (uint32_t i = 0; i < count; i++)
        macro->body[i] = (PpToken){body[i].word, .is_spaced = i > 0 && body[i].is_spaced,
                                   .is_parameter = body[i].is_parameter};
    return lexicon_share(lexicon, macro, bytes);
}

/* Returns how many tokens the list has with its brackets, or 0 where it is malformed. */
static uint32_t read_parameters(const PpToken *tokens, uint32_t count, Macro *form, Word *names)
{
    form->kind = MACRO_FUNCTION;
    if (count > 1 && tokens[1].word == WORD_CLOSE)
        return 2;
    for (uint32_t i = 1; i + 1 < count && form->parameter_count < MOST_PARAMETERS; i += 2) {
        bool is_named = word_is_name(tokens[i].word);
        names[form->parameter_count++] = is_named ? tokens[i].word : WORD_VA_ARGS;
        if (is_named && tokens[i + 1].word == WORD_ELLIPSIS && i + 2 < count)
            i++;
        if (tokens[i].word == WORD_ELLIPSIS)
            form->kind = MACRO_VARIADIC;
        else if (!is_named)
            return 0;
        if (tokens[i + 1].word == WORD_CLOSE)
            return i + 2;
        if (tokens[i + 1].word != WORD_COMMA || form->kind == MACRO_VARIADIC)
            return 0;
    }
    return 0;
}

const Macro *macro_from_definition(Lexicon *lexicon, const PpToken *tokens, uint32_t count)
{
    Macro form = {.kind = MACRO_OBJECT};
    Word names[MOST_PARAMETERS];
    bool has_list = count > 0 && tokens[0].word == WORD_OPEN && !tokens[0].is_spaced;
    uint32_t start = has_list ? read_parameters(tokens, count, &form, names) : 0;
    bool pastes_nothing =
        start < count && (tokens[start].word == WORD_PASTE || tokens[count - 1].word == WORD_PASTE);
    if ((has_list && start == 0) || pastes_nothing)
        return NULL;
    g_autofree PpToken *body = g_memdup2(tokens + start, (count - start) * sizeof *tokens);
    form.needs_substitution = form.parameter_count > 0;
    for (uint32_t i = 0; i < count - start; i++) {
        form.needs_substitution |= body[i].word == WORD_PASTE;
        for (uint32_t j = 0; j < form.parameter_count && !body[i].is_parameter; j++)
            if (body[i].word == names[j])
                body[i] = (PpToken){j, .is_spaced = body[i].is_spaced, .is_parameter = true};
    }
    return macro_new(lexicon, &form, body, count - start);
}
