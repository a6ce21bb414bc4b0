#include "preprocess/substitution.h"

#include <string.h>

static bool is_sign(const PpToken *token, Word sign)
{
    return !token->is_parameter && token->word == sign;
}

static bool is_full(const Substitution *it)
{
    return it->out.count + it->new_bytes > it->most_tokens;
}

static void add_range(Substitution *it, TokenRange range, bool is_spaced)
{
    for (uint32_t i = 0; i < range.count; i++) {
        PpToken token = range.tokens[i];
        token.is_spaced = i == 0 ? is_spaced : token.is_spaced;
        VECTOR_ADD(&it->out, token);
    }
}

/* Replaces the tokens from `start` on with the string of them. */
static void stringify(Substitution *it, uint32_t start, bool is_spaced)
{
    g_autoptr(GString) text = g_string_new("\"");
    for (uint32_t i = start; i < it->out.count && text->len <= it->most_tokens; i++) {
        const PpToken *token = &it->out.items[i];
        if (token->word == WORD_PLACEMARKER)
            continue;
        if (text->len > 1 && token->is_spaced)
            g_string_append_c(text, ' ');
        for (const char *at = lexicon_spelling(it->lexicon, token->word).start; *at; at++) {
            if (*at == '"' || *at == '\\')
                g_string_append_c(text, '\\');
            g_string_append_c(text, *at);
        }
    }
    g_string_append_c(text, '"');
    it->new_bytes += text->len;
    it->out.count = start;
    VECTOR_ADD(&it->out,
               (PpToken){lexicon_word_of(it->lexicon, text->str), .is_spaced = is_spaced});
}

/* Joins the token at `right` to the one before it. */
static void paste(Substitution *it, uint32_t right)
{
    PpToken *left = &it->out.items[right - 1];
    Word other = it->out.items[right].word;
    if (left->word == WORD_PLACEMARKER) {
        left->word = other;
        left->is_painted = it->out.items[right].is_painted;
    } else if (other != WORD_PLACEMARKER) {
        g_autofree char *text = g_strconcat(lexicon_spelling(it->lexicon, left->word).start,
                                            lexicon_spelling(it->lexicon, other).start, NULL);
        it->new_bytes += strlen(text);
        *left = (PpToken){lexicon_word_of(it->lexicon, text), .is_spaced = left->is_spaced};
        if (word_is_name(left->word))
            macro_table_reserve(it->macros, left->word / 2 + 1);
    }
    memmove(left + 1, left + 2, (--it->out.count - right) * sizeof *left);
}

/* The end of the __VA_OPT__(...) at `at`, or NULL for any other token. */
static const PpToken *past_option(const Macro *macro, const PpToken *at, const PpToken *end)
{
    if (macro->kind != MACRO_VARIADIC || !is_sign(at, WORD_VA_OPT) || at + 1 == end ||
        !is_sign(at + 1, WORD_OPEN))
        return NULL;
    int depth = 0;
    for (at++; at < end; at++) {
        if (is_sign(at, WORD_VA_OPT))
            return NULL;
        depth += is_sign(at, WORD_OPEN) - is_sign(at, WORD_CLOSE);
        if (depth == 0)
            return at + 1;
    }
    return NULL;
}

static void add_body(Substitution *it, const PpToken *at, const PpToken *end);

/* Adds a token, a parameter or a __VA_OPT__, and returns what follows it. */
static const PpToken *add_operand(Substitution *it, const PpToken *at, const PpToken *end,
                                  bool is_verbatim)
{
    const PpToken *past = past_option(it->macro, at, end);
    if (past && it->expanded(it->context, it->macro->parameter_count - 1).count > 0)
        add_body(it, at + 2, past - 1);
    if (past)
        return past;
    is_verbatim |= at + 1 < end && is_sign(at + 1, WORD_PASTE);
    if (at->is_parameter)
        add_range(it, is_verbatim ? it->arguments[at->word] : it->expanded(it->context, at->word),
                  at->is_spaced);
    else
        VECTOR_ADD(&it->out, *at);
    return at + 1;
}

/* GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma where there are no arguments. */
static bool is_optional_comma(const Macro *macro, const PpToken *at, const PpToken *end)
{
    return macro->kind == MACRO_VARIADIC && end - at > 2 && is_sign(at, WORD_COMMA) &&
           is_sign(at + 1, WORD_PASTE) && at[2].is_parameter &&
           at[2].word == macro->parameter_count - 1;
}

/* An empty argument is one too. Where it would be the only one, it is so only in strict ISO C. */
static bool has_variable_part(const Substitution *it)
{
    uint32_t count = it->macro->parameter_count;
    return count > 1 ? !it->omits_variable_part
                     : it->arguments[0].count > 0 || macro_table_get(it->macros, WORD_STRICT_ANSI);
}

static void add_body(Substitution *it, const PpToken *at, const PpToken *end)
{
    uint32_t first = it->out.count;
    bool owes_space = false; /* for an operand that came to nothing */
    for (bool pastes = false; at < end && !is_full(it);) {
        uint32_t start = it->out.count;
        bool is_spaced = at->is_spaced;
        if (is_optional_comma(it->macro, at, end)) {
            if (has_variable_part(it))
                VECTOR_ADD(&it->out, *at);
            at = add_operand(it, at + 2, end, true);
        } else if (it->macro->kind != MACRO_OBJECT && is_sign(at, WORD_HASH) && at + 1 < end) {
            at = add_operand(it, at + 1, end, true);
            stringify(it, start, is_spaced);
        } else {
            at = add_operand(it, at, end, pastes);
        }
        bool pastes_next = at < end && is_sign(at, WORD_PASTE);
        if (it->out.count == start && (pastes || pastes_next))
            VECTOR_ADD(&it->out, (PpToken){.word = WORD_PLACEMARKER, .is_spaced = is_spaced});
        if (it->out.count > start)
            it->out.items[start].is_spaced |= owes_space;
        owes_space = it->out.count == start && (owes_space || is_spaced);
        if (pastes && start > first)
            paste(it, start);
        pastes = pastes_next;
        at += pastes;
    }
}

void substitute(Substitution *substitution)
{
    const Macro *macro = substitution->macro;
    add_body(substitution, macro->body, macro->body + macro->count);
    PpTokens *out = &substitution->out;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < out->count; i++)
        if (out->items[i].word != WORD_PLACEMARKER)
            out->items[kept++] = out->items[i];
    out->count = kept;
}
