#include "preprocess/tokens.h"

#include <string.h>

/* The length of the punctuator at the start of the text. */
static size_t sign_length(const char *at, size_t left)
{
    static const char *const signs[] = {"<<=", ">>=", "...", "->*", "<=>", "->", "++", "--",
                                        "<<",  ">>",  "<=",  ">=",  "==",  "!=", "&&", "||",
                                        "+=",  "-=",  "*=",  "/=",  "%=",  "&=", "|=", "^=",
                                        "##",  "::",  "<:",  ":>",  "<%",  "%>", "%:"};
    if (left < 2 || !strchr("<>=.+-&|#:%", at[1]))
        return 1;
    /* In C++, vector<::name> holds no digraph. */
    if (left > 3 && memcmp(at, "<::", 3) == 0 && at[3] != ':' && at[3] != '>')
        return 1;
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (signs[i][0] == at[0] && strlen(signs[i]) <= left &&
            memcmp(at, signs[i], strlen(signs[i])) == 0)
            return strlen(signs[i]);
    return 1;
}

static const char *past_number(const char *at, const char *end)
{
    while (at < end && (g_ascii_isalnum(*at) || *at == '.' || *at == '_' ||
                        ((*at == '+' || *at == '-') && strchr("eEpP", at[-1]))))
        at++;
    return at;
}

static bool is_literal_prefix(Slice word)
{
    return slice_is(word, "L") || slice_is(word, "u") || slice_is(word, "U") ||
           slice_is(word, "u8");
}

/* The lexer splits punctuators, numbers and prefixed literals further than the language does. */
static Slice whole_token(Lexer *lexer, Token token)
{
    const char *start = token.text.start;
    bool has_more = lexer->at < lexer->end;
    if (token.kind == TOKEN_NUMBER || (*start == '.' && has_more && g_ascii_isdigit(*lexer->at)))
        lexer->at = past_number(lexer->at, lexer->end);
    else if (token.kind == TOKEN_PUNCTUATION)
        lexer->at = start + sign_length(start, (size_t)(lexer->end - start));
    else if (has_more && (*lexer->at == '"' || *lexer->at == '\'') && is_literal_prefix(token.text))
        lexer_next(lexer);
    return (Slice){start, (size_t)(lexer->at - start)};
}

/* Trigraphs, and the digraph for #, are left to the parser. */
static bool is_rare_spelling(Slice sign, const Lexer *past)
{
    return slice_is(sign, "%:") ||
           (past->at < past->end && slice_is(sign, "?") && *past->at == '?');
}

uint32_t token_reader_line(TokenReader *reader, const char *place)
{
    for (; reader->counted < place; reader->counted++)
        reader->line += *reader->counted == '\n';
    return reader->line;
}

static const Slice gap = {"<gap>", 5};

static void add_spelling(TokenReader *reader, const char *place, Slice spelling)
{
    PpToken made = {.line = token_reader_line(reader, place) & 0x1fffffff,
                    .is_spaced = place != reader->previous_end};
    VECTOR_ADD(&reader->tokens, made);
    VECTOR_ADD(&reader->spellings, spelling);
}

static void add_token(TokenReader *reader, Lexer *lexer, Token token)
{
    Slice spelling = whole_token(lexer, token);
    add_spelling(reader, spelling.start, is_rare_spelling(spelling, lexer) ? gap : spelling);
    reader->previous_end = lexer->at;
}

Token token_reader_add_text(TokenReader *reader, Lexer *lexer)
{
    for (;;) {
        const char *start = lexer->at;
        Token token = lexer_next(lexer);
        /* The trigraph for a backslash may continue a comment on the next line. */
        Slice skipped = {start, (size_t)(token.text.start - start)};
        if (skipped.length >= strlen("//?\?/") && slice_holds(skipped, "?\?/"))
            add_spelling(reader, start, gap);
        if (token.kind == TOKEN_END || (token.kind == TOKEN_DIRECTIVE && *token.text.start == '#'))
            return token;
        if (token.kind != TOKEN_DIRECTIVE)
            add_token(reader, lexer, token);
    }
}

void token_reader_add(TokenReader *reader, Slice text)
{
    Lexer lexer = lexer_for_fragment(text);
    while (token_reader_add_text(reader, &lexer).kind != TOKEN_END)
        ;
}

PpTokens token_reader_finish(TokenReader *reader, Lexicon *lexicon)
{
    g_autofree Word *words = g_new(Word, reader->tokens.count);
    lexicon_words(lexicon, reader->spellings.items, reader->tokens.count, words);
    for (uint32_t i = 0; i < reader->tokens.count; i++)
        reader->tokens.items[i].word = words[i];
    g_free(reader->spellings.items);
    return reader->tokens;
}

PpTokens tokens_of_text(Lexicon *lexicon, Slice text)
{
    TokenReader reader = {.counted = text.start};
    token_reader_add(&reader, text);
    return token_reader_finish(&reader, lexicon);
}

void tokens_spell(const Lexicon *lexicon, const PpToken *tokens, size_t count, GString *out)
{
    for (size_t i = 0; i < count; i++) {
        Slice spelling = lexicon_spelling(lexicon, tokens[i].word);
        if (i > 0 && tokens[i].is_spaced)
            g_string_append_c(out, ' ');
        g_string_append_len(out, spelling.start, (gssize)spelling.length);
    }
}
