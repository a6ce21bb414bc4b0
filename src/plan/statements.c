#include "plan/statements.h"

#include <string.h>

enum {
    DEEPEST_CONDITIONAL = 64
};

static bool is_of_code(Slice word)
{
    static const char *const words[] = {"return", "if", "for", "while", "switch", "goto"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (slice_is(word, words[i]))
            return true;
    return false;
}

/* The branches of an #if may each open the same block. */
typedef struct {
    int depths[DEEPEST_CONDITIONAL];
    int open;
} Conditionals;

static void follow_directive(Conditionals *conditionals, Slice line, int *depth)
{
    Lexer lexer = lexer_for_fragment((Slice){line.start + 1, line.length - 1});
    Slice word = lexer_next(&lexer).text;
    if (word.length < 2)
        return;
    if (memcmp(word.start, "if", 2) == 0 && conditionals->open < DEEPEST_CONDITIONAL)
        conditionals->depths[conditionals->open++] = *depth;
    else if (memcmp(word.start, "el", 2) == 0 && conditionals->open > 0)
        *depth = conditionals->depths[conditionals->open - 1];
    else if (slice_is(word, "endif") && conditionals->open > 0)
        conditionals->open--;
}

/* Moves past the block that was just opened if it is code. A macro may hide a brace, so one in the
 * first column ends it too. `untagged` says that its head has no struct, union or enum. */
static bool skip_code(Lexer *lexer, bool certain, bool untagged)
{
    Lexer ahead = *lexer;
    Conditionals conditionals = {.open = 0};
    int depth = 1;
    for (Token token; (token = lexer_next(&ahead)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_DIRECTIVE)
            follow_directive(&conditionals, token.text, &depth);
        else if (!certain)
            certain = token.kind == TOKEN_WORD
                          ? is_of_code(token.text)
                          : untagged && depth == 1 &&
                                (token_is(token, '=') || slice_is(token.text, "->"));
        if (token.kind != TOKEN_PUNCTUATION)
            continue;
        depth += token_is(token, '{') - token_is(token, '}');
        if (token_is(token, '}') && (depth <= 0 || token.text.start[-1] == '\n')) {
            if (certain)
                *lexer = ahead;
            return certain;
        }
    }
    return false;
}

typedef struct {
    const char *start;
    Token previous;
    int parentheses;
    bool has_call, has_tag, has_type;
} Head;

static void follow_token(Head *head, Token token)
{
    head->start = head->start ? head->start : token.text.start;
    head->has_call |= token_is(token, '(');
    head->parentheses += token_is(token, '(') - token_is(token, ')');
    if (token.kind == TOKEN_WORD && !head->has_call) {
        head->has_tag |= slice_is(token.text, "struct") || slice_is(token.text, "union") ||
                         slice_is(token.text, "enum") || slice_is(token.text, "class");
        head->has_type |= slice_is(token.text, "void") || slice_is(token.text, "int") ||
                          slice_is(token.text, "inline");
    }
    head->previous = token;
}

GArray *statements_of(const Source *source)
{
    GArray *statements = g_array_new(FALSE, FALSE, sizeof(Statement));
    Lexer lexer = lexer_for_file(source->text);
    Head head = {0};
    for (bool more = true; more;) {
        Token token = lexer_next(&lexer);
        more = token.kind != TOKEN_END;
        if (token.kind == TOKEN_DIRECTIVE)
            continue;
        if (more && !token_is(token, ';') && !token_is(token, '{') && !token_is(token, '}')) {
            follow_token(&head, token);
            continue;
        }
        const char *start = head.start ? head.start : token.text.start;
        Statement statement = {{start, (size_t)(token.text.start - start)},
                               (char)(more ? token.text.start[0] : ';')};
        bool is_value = token_is(head.previous, '=');
        bool is_code =
            statement.end == '{' && (is_value || (head.has_call && head.parentheses == 0)) &&
            skip_code(&lexer,
                      is_value || (head.has_type && !head.has_tag && token_is(head.previous, ')')),
                      !head.has_tag);
        if (is_code)
            statement.end = 'c';
        g_array_append_val(statements, statement);
        if (is_code) {
            statement = (Statement){{token.text.start, (size_t)(lexer.at - token.text.start)}, 'C'};
            g_array_append_val(statements, statement);
        }
        head = (Head){0};
    }
    return statements;
}
