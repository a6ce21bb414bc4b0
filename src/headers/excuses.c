#include "headers/excuses.h"

#include "base/paths.h"
#include "base/words.h"
#include "headers/failures.h"
#include "model/conventions.h"

#include <string.h>

static bool is_of_other_system(const char *name)
{
    g_autofree char *top = g_strndup(name, strcspn(name, "/"));
    return is_one_of(top, hint_words(HINT_OTHER_SYSTEM));
}

static bool is_named_for_other_system(const char *header)
{
    g_autofree char *systems = g_strdelimit(g_strdup(hint_words(HINT_SYSTEM_IN_NAME)), " ", '|');
    g_autofree char *pattern = g_strdup_printf("^(%1$s)[-_]|(%1$s)\\.h$", systems);
    return text_matches(path_name(header), pattern);
}

/* A package may install a header without one of the project's that it includes. */
static bool lacks_own_file(const HeaderJob *job, const Unit *unit, const ParseError *error)
{
    const Source *source =
        job->request->is_installed && error_is_missing_file(error) && error->place.file
            ? source_load(unit->setting->sources, error->place.file, NULL)
            : NULL;
    bool is_own = false;
    EACH (const char, root, job->request->roots)
        is_own |= source && path_below(source->path, root);
    return is_own && error->offset < source->text.length &&
           source->text.start[error->offset] == '"';
}

/* Whether the directive stands under a test of a macro that the compiler defines. */
static bool depends_on_system(const Source *source, const Directive *line)
{
    const Directive *test = line;
    while (test > source->directives && test->depth + 1 != line->depth)
        test--;
    return line->depth > (source->guard.length > 0) &&
           slice_matches(test->line, "\\b(?!__cplusplus)(__[A-Za-z]|_[A-Z])\\w*");
}

/* Whether the headers that include this one do so only on some systems. */
static bool is_chosen_by_system(const HeaderRequest *request, const char *header)
{
    g_autofree char *ending = g_strconcat("/", path_name(header), NULL);
    bool any = false;
    EACH (const Reading, other, request->readings) {
        const Source *source = source_load(request->sources, other->header, NULL);
        for (size_t i = 0; source && i < source->directive_count; i++) {
            const Directive *line = &source->directives[i];
            g_autofree char *name =
                line->kind == DIRECTIVE_INCLUDE
                    ? g_strdup_printf("/%.*s", (int)line->name.length, line->name.start)
                    : NULL;
            if (!name || !g_str_has_suffix(name, ending) || !g_str_has_suffix(header, name))
                continue;
            if (!depends_on_system(source, line))
                return false;
            any = true;
        }
    }
    return any;
}

/* Rows of a table, or calls of a macro that the includer defines, have no semicolon. */
static bool is_list(const Source *source)
{
    Lexer lexer = lexer_for_file(source->text);
    unsigned commas = 0;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;
         commas += token_is(token, ',') || token_is(token, ')'))
        if (token_is(token, ';'))
            return false;
    return commas > 2 && !slice_matches(source->text, "\\b(struct|union|enum|typedef|int|void|char|"
                                                      "class|namespace|template)\\b[^\\n]*[({]");
}

const char *failure_excuse(const HeaderJob *job, const Unit *unit, const char *header)
{
    const ParseError *first = unit->parsed->errors->pdata[0];
    const Directive *guard = error_guard(unit, first);
    Slice tested = guard_macro(guard);
    g_autofree char *name =
        guard ? g_strndup(tested.start, tested.length) : error_quoted_name(first);
    bool is_own = first->place.file == path_real(header);
    if (guard && guard->kind != DIRECTIVE_IF && is_own)
        return "it only stops the compiler, with an #error";

    if ((name && is_of_other_system(name)) ||
        (is_own && !error_says(first, "^expected") && is_named_for_other_system(header)) ||
        (!g_hash_table_contains(job->visible, path_real(header)) &&
         is_chosen_by_system(job->request, header)))
        return "it is for another system";

    const Source *source = source_load(unit->setting->sources, header, NULL);

    if (source && source_is_fortran(source))
        return "it is Fortran";
    if (source && is_own && (is_list(source) || error_says(first, "^expected \"FILENAME\"")))
        return FRAGMENT_IS_ONLY_WATCHED;
    if (lacks_own_file(job, unit, first))
        return INCOMPLETE_IS_ONLY_WATCHED;
    /* The build has found all that its own sources need. */
    if (error_is_missing_file(first) &&
        g_hash_table_contains(job->request->installed_names, header))
        return OPTIONAL_IS_ONLY_WATCHED;
    if (job->request->is_installed && name_hints_at(path_name(header), HINT_INTERNAL_HEADER))
        return PRIVATE_IS_ONLY_WATCHED;
    return guard && is_own &&
                   error_says(
                       first,
                       "(?i)includ.*(direct|instead|only)|(direct|instead|only|never|not).*includ")
               ? "it refuses to be included directly, and no public header includes it"
               : NULL;
}
