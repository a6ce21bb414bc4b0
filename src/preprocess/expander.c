/* A macro's expansion is pushed on a stack and read from there, so that it is scanned for macros
 * again. While it is on the stack, its own name is painted and stays as it is. An argument is
 * expanded as a list of its own, above a floor below which nothing is read. */
#include "preprocess/expander.h"

#include "base/limits.h"
#include "preprocess/substitution.h"

#include <stdio.h>

static const PpToken end_token = {.word = WORD_END};

static void push(Expander *expander, Expansion expansion)
{
    if (expansion.macro != WORD_END)
        expander->macros->is_expanding[expansion.macro / 2] = true;
    VECTOR_ADD(&expander->stack, expansion);
}

static void pop(Expander *expander)
{
    Expansion *top = &expander->stack.items[--expander->stack.count];
    if (top->macro != WORD_END)
        expander->macros->is_expanding[top->macro / 2] = false;
    expander->owes_space |= top->is_spaced && !top->has_begun;
    g_free(top->owned);
}

/* The expansion that the next token comes from, or NULL for the file. */
static Expansion *current(Expander *expander)
{
    while (expander->stack.count > 0) {
        Expansion *top = &expander->stack.items[expander->stack.count - 1];
        if (top->at < top->end || top->macro == WORD_END)
            return top;
        pop(expander);
    }
    return NULL;
}

Word expander_peek(Expander *expander)
{
    const Expansion *top = current(expander);
    if (top)
        return top->at < top->end ? top->at->word : WORD_END;
    return expander->at < expander->end ? expander->at->word : WORD_END;
}

PpToken expander_next_unexpanded(Expander *expander)
{
    Expansion *top = current(expander);
    if (expander->is_over_limit || (top ? top->at == top->end : expander->at == expander->end))
        return end_token;
    PpToken token = top ? *top->at++ : *expander->at++;
    token.is_spaced =
        (top && !top->has_begun ? top->is_spaced : token.is_spaced) || expander->owes_space;
    expander->owes_space = false;
    if (!top) {
        expander->line = token.line;
        return token;
    }
    top->has_begun = true;
    if (word_is_name(token.word) && expander->macros->is_expanding[token.word / 2])
        token.is_painted = true;
    return token;
}

static void charge(Expander *expander, uint64_t tokens)
{
    expander->made += tokens + 1;
    expander->steps += tokens + 1;
    expander->is_over_limit |=
        expander->made > LIMIT_MACRO_TOKENS || expander->steps > LIMIT_REPLAY_STEPS;
}

/* The arguments of one use of a macro. */
typedef struct {
    Expander *expander;
    PpTokens tokens;
    TokenRange *given;
    PpTokens *expanded; /* with no room until it is asked for */
    bool omits_variable_part;
} Call;

/* Reads from the opening bracket to the closing one. */
static bool read_arguments(Call *call, const Macro *macro)
{
    Expander *expander = call->expander;
    uint32_t position = 0;
    expander_next_unexpanded(expander);
    for (int depth = 0;;) {
        PpToken token = expander_next_unexpanded(expander);
        if (token.word == WORD_END) {
            if (expander->stack.count > 0 || expander->is_over_limit ||
                !expander->go_on(expander->context))
                return false;
            continue;
        }
        depth += (token.word == WORD_OPEN) - (token.word == WORD_CLOSE);
        if (depth < 0)
            break;
        bool is_last = position + 1 >= macro->parameter_count;
        if (token.word == WORD_COMMA && depth == 0 && !(is_last && macro->kind == MACRO_VARIADIC)) {
            position++;
        } else if (position < macro->parameter_count) {
            VECTOR_ADD(&call->tokens, token);
            call->given[position].count++;
        } else {
            expander->is_confused = true;
        }
    }
    call->omits_variable_part = position + 1 < macro->parameter_count;
    expander->is_confused |=
        position >= MAX(macro->parameter_count, 1) ||
        position + 1 + (macro->kind == MACRO_VARIADIC) < macro->parameter_count;
    for (uint32_t i = 0, start = 0; i < macro->parameter_count; start += call->given[i++].count)
        call->given[i].tokens = call->tokens.items ? call->tokens.items + start : &end_token;
    charge(expander, call->tokens.count);
    return true;
}

static TokenRange expanded_argument(void *context, uint32_t position)
{
    Call *call = context;
    PpTokens *out = &call->expanded[position];
    TokenRange given = call->given[position];
    bool names_macro = false;
    for (uint32_t i = 0; i < given.count && !names_macro; i++)
        names_macro = word_is_name(given.tokens[i].word) &&
                      macro_table_get(call->expander->macros, given.tokens[i].word);
    if (!names_macro)
        return given;
    if (out->room == 0) {
        *out = (PpTokens){g_new(PpToken, given.count), .room = given.count};
        expander_expand_list(call->expander, given.tokens, given.count, out);
    }
    return (TokenRange){out->items, out->count};
}

static void push_body(Call *call, PpToken name, const Macro *macro)
{
    Expander *expander = call->expander;
    Expansion expansion = {macro->body, macro->body + macro->count, .macro = name.word,
                           .is_spaced = name.is_spaced};
    if (macro->needs_substitution) {
        Substitution substitution = {
            expander->lexicon,         expander->macros,  macro, call->given,
            call->omits_variable_part, expanded_argument, call,  .most_tokens = LIMIT_MACRO_TOKENS};
        substitute(&substitution);
        charge(expander, substitution.new_bytes);
        expansion.owned = substitution.out.items;
        expansion.at = expansion.owned ? expansion.owned : &end_token;
        expansion.end = expansion.at + substitution.out.count;
    }
    charge(expander, (uint64_t)(expansion.end - expansion.at));
    push(expander, expansion);
}

static void expand(Expander *expander, PpToken name, const Macro *macro)
{
    Call call = {expander, .given = g_new0(TokenRange, macro->parameter_count),
                 .expanded = g_new0(PpTokens, macro->parameter_count)};
    if (macro->kind == MACRO_OBJECT || read_arguments(&call, macro))
        push_body(&call, name, macro);
    else
        expander->is_confused = true;
    for (uint32_t i = 0; i < macro->parameter_count; i++)
        g_free(call.expanded[i].items);
    g_free(call.expanded);
    g_free(call.given);
    g_free(call.tokens.items);
}

static PpToken number_token(Expander *expander, PpToken name, uint32_t number)
{
    char digits[16];
    (void)snprintf(digits, sizeof digits, "%u", number);
    return (PpToken){lexicon_word_of(expander->lexicon, digits), .is_spaced = name.is_spaced};
}

static PpToken count_on(Expander *expander, PpToken name, const Macro *counter)
{
    Macro next = {.kind = MACRO_COUNTER, .parameter_count = counter->parameter_count + 1};
    macro_table_set(expander->macros, name.word, macro_new(expander->lexicon, &next, NULL, 0));
    return number_token(expander, name, counter->parameter_count);
}

PpToken expander_next(Expander *expander)
{
    for (;;) {
        PpToken token = expander_next_unexpanded(expander);
        if (expander->stack.count == 0)
            expander->use_line = expander->line;
        const Macro *macro = word_is_name(token.word) && !token.is_painted
                                 ? macro_table_get(expander->macros, token.word)
                                 : NULL;
        if (!macro || macro->kind == MACRO_OPERATOR || macro->kind == MACRO_STATE)
            return token;
        if (macro->kind == MACRO_LINE)
            return number_token(expander, token, expander->line);
        if (macro->kind == MACRO_COUNTER)
            return count_on(expander, token, macro);
        bool is_nested = expander->stack.count > 0;
        if (macro->kind != MACRO_OBJECT && expander_peek(expander) != WORD_OPEN)
            return token;
        expander->made = is_nested ? expander->made : 0;
        if (expander->made == 0)
            expander->outermost = token.word;
        expand(expander, token, macro);
    }
}

void expander_begin_list(Expander *expander, const PpToken *tokens, uint32_t count)
{
    expander->is_over_limit |= ++expander->depth > LIMIT_MACRO_DEPTH;
    push(expander, (Expansion){tokens, tokens + count, .macro = WORD_END, .has_begun = true});
}

void expander_end_list(Expander *expander)
{
    while (expander->stack.items[expander->stack.count - 1].macro != WORD_END)
        pop(expander);
    pop(expander);
    expander->depth--;
}

void expander_expand_list(Expander *expander, const PpToken *tokens, uint32_t count, PpTokens *out)
{
    expander_begin_list(expander, tokens, count);
    for (PpToken token; (token = expander_next(expander)).word != WORD_END;)
        VECTOR_ADD(out, token);
    expander_end_list(expander);
}

void expander_reset(Expander *expander)
{
    while (expander->stack.count > 0)
        pop(expander);
    expander->steps = 0;
    expander->is_confused = expander->is_over_limit = false;
}
