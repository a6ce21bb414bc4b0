#include "headers/tokens.h"

#include "base/words.h"

#include <string.h>

enum {
    LONGEST_TEXT = 80
};

static const char keywords[] = "auto break case char const continue default do double else enum "
                               "extern float for goto if inline int "
                               "long register restrict return short signed sizeof static struct "
                               "switch typedef union unsigned void "
                               "volatile while bool true false nullptr typeof asm defined";

const char *text_or_digest(Arena *arena, const char *text)
{
    if (strlen(text) <= LONGEST_TEXT && g_utf8_validate(text, -1, NULL))
        return arena_string(arena, text);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return arena_printf(arena, "sha256:%.16s", sum);
}

/* Only a word that follows a type, a star or a comma, and is not called, can be a declared name. */
static bool declares_local(const char *word, Token previous, Token next, GHashTable *globals)
{
    bool after_type = previous.kind == TOKEN_WORD && !slice_is(previous.text, "return") &&
                      !slice_is(previous.text, "else") && !slice_is(previous.text, "case") &&
                      !slice_is(previous.text, "sizeof") && !slice_is(previous.text, "do");
    bool ends = next.kind == TOKEN_PUNCTUATION && strchr("=;,[", next.text.start[0]);
    if (is_one_of(word, keywords) || (!ends && !token_is(next, ':')))
        return false;
    if (after_type && ends)
        return true;
    return !g_hash_table_contains(globals, word) &&
           (token_is(previous, '*') || token_is(previous, ',') || token_is(previous, ')') ||
            token_is(next, ':'));
}

/* The first `replaced` of the locals count in a member's place too. */
static void append_tokens(GString *text, Lexer lexer, Strings *locals, guint replaced,
                          GHashTable *globals)
{
    Token next = lexer_next(&lexer);
    for (Token previous = {0}, token; (token = next).kind != TOKEN_END; previous = token) {
        next = lexer_next(&lexer);
        if (token.kind == TOKEN_DIRECTIVE) {
            append_tokens(text, lexer_for_fragment(token.text), locals, replaced, globals);
            continue;
        }
        const char *word = token.kind == TOKEN_WORD
                               ? intern_take(g_strndup(token.text.start, token.text.length))
                               : NULL;
        bool is_member = token_is(previous, '.') || slice_is(previous.text, "->") ||
                         slice_is(previous.text, "struct") || slice_is(previous.text, "union") ||
                         slice_is(previous.text, "enum");
        guint index = 0;
        bool known = word && g_ptr_array_find(locals, word, &index);
        if (word && !known && !is_member && declares_local(word, previous, next, globals)) {
            index = locals->len;
            known = true;
            strings_add(locals, word);
        }
        g_string_append(text, text->len ? " " : "");
        if (known && (!is_member || index < replaced))
            g_string_append_printf(text, "$%u", index + 1);
        else
            g_string_append_len(text, token.text.start, (gssize)token.text.length);
    }
}

const char *tokens_normalised(Arena *arena, Slice code, const Strings *parameters,
                              GHashTable *globals)
{
    g_autoptr(Strings) locals = g_ptr_array_new();
    strings_add_all(locals, parameters);
    g_autoptr(GString) text = g_string_new("");
    /* A macro's parameter is replaced even where it follows a dot. */
    bool is_macro = code.length == 0 || code.start[0] != '{';
    append_tokens(text, lexer_for_fragment(code), locals, is_macro ? parameters->len : 0, globals);
    return text_or_digest(arena, text->str);
}

Slice macro_take_parameters(Slice definition, Strings *out)
{
    Lexer lexer = lexer_for_fragment(definition);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END && !token_is(token, ')');)
        if (token.kind == TOKEN_WORD)
            strings_add(out, intern_take(g_strndup(token.text.start, token.text.length)));
    return (Slice){lexer.at, (size_t)(lexer.end - lexer.at)};
}

Slice block_at(Slice text)
{
    Lexer lexer = lexer_for_fragment(text);
    Token first = lexer_next(&lexer);
    /* Both branches of an #if may open a block, but a function ends in the first column. */
    for (int depth = token_is(first, '{'); depth > 0;) {
        Token token = lexer_next(&lexer);
        depth += token_is(token, '{') - token_is(token, '}');
        if (token.kind == TOKEN_END || (token_is(token, '}') && token.text.start[-1] == '\n'))
            break;
    }
    return (Slice){first.text.start,
                   token_is(first, '{') ? (size_t)(lexer.at - first.text.start) : 0};
}
