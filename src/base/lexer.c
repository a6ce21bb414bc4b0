#include "base/lexer.h"

#include "base/files.h"

#include <string.h>

Lexer lexer_for_file(Slice text)
{
    return (Lexer){skip_byte_order_mark(text.start), text.start + text.length, true};
}

Lexer lexer_for_fragment(Slice text)
{
    const char *start = text.start ? text.start : "";
    return (Lexer){start, start + text.length, false};
}

static bool is_word_byte(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static bool starts(const char *at, const char *end, char first, char second)
{
    return end - at >= 2 && at[0] == first && at[1] == second;
}

/* Past the backslash and line end at `at`, or `at` itself when it is no continuation. */
static const char *past_continuation(const char *at, const char *end)
{
    const char *next = at + 1;
    while (next < end && (*next == '\r' || *next == ' ' || *next == '\t'))
        next++;
    return *at == '\\' && next < end && *next == '\n' ? next + 1 : at;
}

static const char *past_comment(const char *at, const char *end)
{
    if (starts(at, end, '/', '*')) {
        for (const char *slash = at + 2; (slash = memchr(slash, '/', (size_t)(end - slash)));
             slash++)
            if (slash > at + 2 && slash[-1] == '*')
                return slash + 1;
        return end;
    }
    if (starts(at, end, '/', '/'))
        while (at < end && *at != '\n')
            at = *at == '\\' ? MAX(at + 1, past_continuation(at, end)) : at + 1;
    return at;
}

static const char *past_literal(const char *at, const char *end)
{
    char quote = *at++;
    while (at < end && *at != quote && *at != '\n')
        at = *at == '\\' && end - at >= 2 ? MAX(at + 2, past_continuation(at, end)) : at + 1;
    return at < end && *at == quote ? at + 1 : at;
}

/* Past the raw string whose prefix is the word before `at`; `at` itself for any other word. */
static const char *past_raw_string(const char *word, const char *at, const char *end)
{
    enum {
        LONGEST_DELIMITER = 16
    };
    Slice prefix = {word, (size_t)(at - word) - 1};
    if (at == end || *at != '"' || at[-1] != 'R' ||
        !(prefix.length == 0 || slice_is(prefix, "u8") ||
          (prefix.length == 1 && strchr("uUL", *word))))
        return at;
    const char *open = memchr(at, '(', (size_t)MIN(end - at, LONGEST_DELIMITER + 2));
    if (!open)
        return at;
    g_autofree char *closing = g_strdup_printf(")%.*s\"", (int)(open - at - 1), at + 1);
    const char *close = memmem(open, (size_t)(end - open), closing, strlen(closing));
    return close ? close + strlen(closing) : at;
}

/* A number may have separators: 1'000. */
static const char *past_word(const char *word, const char *end)
{
    const char *at = word;
    while (at < end && (is_word_byte(*at) || (*at == '\'' && g_ascii_isdigit(*word) &&
                                              end - at > 1 && g_ascii_isxdigit(at[1]))))
        at++;
    return at;
}

static const char *past_directive(const char *at, const char *end)
{
    while (at < end && *at != '\n') {
        const char *next = at;
        if (*at == '"' || *at == '\'')
            next = past_literal(at, end);
        else if (is_word_byte(*at))
            next = past_raw_string(at, past_word(at, end), end);
        else if (*at == '/')
            next = past_comment(at, end);
        else if (*at == '\\')
            next = past_continuation(at, end);
        at = MAX(next, at + 1);
    }
    return at;
}

static bool is_commented_undef(const char *at, const char *end)
{
    if (end - at < 12 || memcmp(at, "/* #", 4) != 0 || memchr(at, '\n', (size_t)(end - at)))
        return false;
    return strncmp(at + 4 + strspn(at + 4, " "), "undef ", 6) == 0;
}

static Token take(Lexer *lexer, TokenKind kind, const char *stop)
{
    Token token = {kind, {lexer->at, (size_t)(stop - lexer->at)}};
    lexer->at = stop;
    lexer->line_start = false;
    return token;
}

Token lexer_next(Lexer *lexer)
{
    const char *end = lexer->end;
    for (; lexer->at < end; lexer->at++) {
        const char *at = lexer->at;
        if (g_ascii_isspace(*at) || *at == '\\') {
            lexer->line_start |= *at == '\n';
            if (*at == '\\')
                lexer->at = MAX(at, past_continuation(at, end) - 1);
            continue;
        }
        if (is_word_byte(*at)) {
            at = past_word(at, end);
            const char *past = past_raw_string(lexer->at, at, end);
            if (past != at)
                return take(lexer, TOKEN_LITERAL, past);
            return take(lexer, g_ascii_isdigit(*lexer->at) ? TOKEN_NUMBER : TOKEN_WORD, at);
        }
        const char *past = *at == '/' ? past_comment(at, end) : at;
        if (past != at) {
            if (lexer->line_start && is_commented_undef(at, past))
                return take(lexer, TOKEN_DIRECTIVE, past);
            lexer->at = past - 1;
            continue;
        }
        if (*at == '#' && lexer->line_start)
            return take(lexer, TOKEN_DIRECTIVE, past_directive(at, end));
        if (*at == '"' || *at == '\'')
            return take(lexer, TOKEN_LITERAL, past_literal(at, end));
        bool pair = starts(at, end, '-', '>') || starts(at, end, '-', '-');
        return take(lexer, TOKEN_PUNCTUATION, at + 1 + pair);
    }
    return (Token){TOKEN_END, {end, 0}};
}

bool lexer_next_word(Lexer *lexer, Slice *word)
{
    Token token;
    while ((token = lexer_next(lexer)).kind != TOKEN_END && token.kind != TOKEN_WORD)
        if (token.kind == TOKEN_DIRECTIVE)
            lexer->at = token.text.start + 1;
    *word = token.text;
    return token.kind == TOKEN_WORD;
}

bool token_is(Token token, char punctuation)
{
    return token.kind == TOKEN_PUNCTUATION && token.text.length == 1 &&
           token.text.start[0] == punctuation;
}
