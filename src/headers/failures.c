#include "headers/failures.h"

#include <string.h>

bool error_says(const ParseError *error, const char *pattern)
{
    return text_matches(error->message, pattern);
}

char *error_quoted_name(const ParseError *error)
{
    const char *start = strchr(error->message, '\'');
    const char *incomplete = strstr(error->message, "incomplete type '");
    start = incomplete ? strchr(incomplete, '\'') : start;
    g_autofree char *quoted = start ? g_strndup(start + 1, strcspn(start + 1, "'")) : g_strdup("");
    return g_strdup(strrchr(quoted, ' ') ? strrchr(quoted, ' ') + 1 : quoted);
}

static const Directive *directive_of(const Unit *unit, const ParseError *error,
                                     const Source **source)
{
    *source =
        error->place.file ? source_load(unit->setting->sources, error->place.file, NULL) : NULL;
    const char *at = *source && error->offset < (*source)->text.length
                         ? (*source)->text.start + error->offset
                         : NULL;
    for (size_t i = 0; at && i < (*source)->directive_count; i++) {
        const Directive *line = &(*source)->directives[i];
        if (at >= line->line.start && at < line->line.start + line->line.length)
            return line->kind == DIRECTIVE_OTHER && slice_matches(line->line, "^#\\s*error") ? line
                                                                                             : NULL;
    }
    return NULL;
}

const Directive *error_guard(const Unit *unit, const ParseError *error)
{
    const Source *source = NULL;
    const Directive *line = directive_of(unit, error, &source);
    if (!line || line->depth <= (source->guard.length > 0))
        return line;
    const Directive *guard = line;
    while (guard > source->directives &&
           !(guard->kind == DIRECTIVE_IF && guard->depth == line->depth - 1))
        guard--;
    return guard;
}

Slice guard_macro(const Directive *guard)
{
    Lexer lexer =
        lexer_for_fragment(guard && guard->kind == DIRECTIVE_IF
                               ? (Slice){guard->name.start, guard->name.length + guard->body.length}
                               : (Slice){"", 0});
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (token.kind == TOKEN_WORD && !slice_is(token.text, "defined"))
            return token.text;
    return (Slice){"", 0};
}

bool failure_shows_cxx(const Unit *unit)
{
    const ParseError *first = unit->parsed->errors->pdata[0];
    const Directive *guard = error_guard(unit, first);
    g_autofree char *name = error_quoted_name(first);
    if (guard || first->fatal)
        return guard ? slice_is(guard_macro(guard), "__cplusplus")
                     : error_is_missing_file(first) && !strpbrk(name, "./");
    EACH (const ParseError, error, unit->parsed->errors)
        if (error_says(error, "unknown type name '(class|namespace|template|using)'"))
            return true;
    const Source *source =
        first->place.file ? source_load(unit->setting->sources, first->place.file, NULL) : NULL;
    return source && first->offset < source->text.length &&
           g_str_has_prefix(source->text.start + first->offset, "\"C\"");
}

bool failure_may_be_cxx(const Unit *unit)
{
    const ParseError *first = unit->parsed->errors->pdata[0];
    return !first->fatal &&
           (!first->of_meaning ||
            error_says(first,
                       "default arguments|declared as a function|must use '\\w+' tag|conflicting "
                       "types|'(virtual|operator|explicit|friend|mutable|std)'"));
}

const char *failure_standard(const Unit *unit)
{
    const ParseError *first = unit->parsed->errors->pdata[0];
    if (error_says(first, "dynamic exception|'(auto_ptr|random_shuffle)'"))
        return "-std=gnu++14";
    return error_says(
               first,
               "(?i)c\\+\\+ ?2\\w|std=|namespace "
               "'std'|'(concept|requires|consteval|constinit|char8_t)'|<=>|'auto' not allowed")
               ? "-std=gnu++20"
               : NULL;
}

bool failure_is_request(const Unit *unit)
{
    return error_guard(unit, unit->parsed->errors->pdata[0]) != NULL;
}
