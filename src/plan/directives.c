#include "plan/directives.h"

#include <string.h>

/* A name that ends like a header's is a guard. Configure's commented-out _FILE_OFFSET_BITS is set
 * on 32-bit targets. */
Reserved reserved_setting(const Directive *line)
{
    Slice name = line->name;
    if ((line->kind != DIRECTIVE_DEFINE && line->kind != DIRECTIVE_UNDEF &&
         line->kind != DIRECTIVE_UNSET) ||
        name.length == 0 || name.start[0] != '_' || !slice_matches(name, "^_+[A-Z][A-Z0-9_]*$") ||
        slice_matches(name, "_(H|HH|HPP|INCLUDED|FILE)_*$"))
        return RESERVED_NONE;
    if (slice_matches(
            name,
            "^_+(FILE_OFFSET_BITS|TIME_BITS|GLIBCXX_|LIBCPP_|DARWIN_(?!C_)|WIN32_|MINGW_|USE_)"))
        return RESERVED_LAYOUT;
    Lexer lexer = lexer_for_fragment(line->body);
    TokenKind value = lexer_next(&lexer).kind;
    return line->kind != DIRECTIVE_UNSET && (value == TOKEN_END || value == TOKEN_NUMBER)
               ? RESERVED_FEATURE
               : RESERVED_NONE;
}

Slice macro_parameters(const Directive *line)
{
    const char *close =
        line->kind == DIRECTIVE_DEFINE && line->body.length > 0 && line->body.start[0] == '('
            ? memchr(line->body.start, ')', line->body.length)
            : NULL;
    return (Slice){line->body.start, close ? (size_t)(close - line->body.start) : 0};
}

/* The usual test only opens or closes extern "C", or defines a macro that does. */
bool declares_by_language(const Source *file)
{
    const Directive *end = file->directives + file->directive_count;
    for (const Directive *test = file->directives; test < end; test++) {
        if ((test->kind != DIRECTIVE_IF && test->kind != DIRECTIVE_ELSE) ||
            !slice_holds(test->line, "__cplusplus"))
            continue;
        unsigned open = 1;
        const Directive *last = test;
        while (open > 0 && ++last < end)
            open += (unsigned)((last->kind == DIRECTIVE_IF) - (last->kind == DIRECTIVE_ENDIF));
        Lexer lexer = lexer_for_file((Slice){
            test->line.start, last < end ? (size_t)(last->line.start - test->line.start) : 0});
        Token before = {0};
        for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END; before = token)
            if (token_is(token, ';') && !token_is(before, '}') && !token_is(before, ')'))
                return true;
    }
    return false;
}

bool leaves_packing_changed(const Source *file, const Directive *end)
{
    int pushed = 0;
    bool is_set = false;
    for (const Directive *line = file->directives; line < end; line++) {
        if (line->kind != DIRECTIVE_PRAGMA || !slice_is(line->name, "pack"))
            continue;
        int step = slice_holds(line->body, "push") - slice_holds(line->body, "pop");
        pushed += step;
        is_set = step == 0 && pushed == 0 ? !slice_matches(line->body, "\\(\\s*\\)") : is_set;
    }
    return pushed != 0 || is_set;
}
