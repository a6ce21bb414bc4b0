#include "headers/failures.h"

#include "base/paths.h"
#include "base/words.h"
#include "model/conventions.h"

#include <string.h>

static bool says(const ParseError *error, const char *pattern)
{
    return slice_matches((Slice){error->message, strlen(error->message)}, pattern);
}

/* The name in an error's first quotes, without a keyword; empty when there is none. */
static char *name_in(const ParseError *error)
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

/* The condition that an #error stands under; its own line where there is none, and NULL for any
 * other error. */
static const Directive *guard_of_error(const Unit *unit, const ParseError *error)
{
    const Source *source = NULL;
    const Directive *line = directive_of(unit, error, &source);
    if (!line || line->depth <= (source_guard(source).length > 0))
        return line;
    const Directive *guard = line;
    while (guard > source->directives &&
           !(guard->kind == DIRECTIVE_IF && guard->depth == line->depth - 1))
        guard--;
    return guard;
}

static Slice tested_macro(const Directive *guard)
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

static bool is_of_other_system(const char *name)
{
    g_autofree char *top = g_strndup(name, strcspn(name, "/"));
    return is_one_of(top, hint_words(HINT_OTHER_SYSTEM));
}

const char *failure_excuse(const Unit *unit, const char *header)
{
    const ParseError *first = unit->parsed->errors->pdata[0];
    const Directive *guard = guard_of_error(unit, first);
    Slice tested = tested_macro(guard);
    g_autofree char *name = guard ? g_strndup(tested.start, tested.length) : name_in(first);
    bool is_own = first->place.file == path_real(header);
    if (guard && guard->kind != DIRECTIVE_IF && is_own)
        return "it only stops the compiler, with an #error";
    if (g_strcmp0(name, "__cplusplus") == 0 ||
        (says(first, "file not found") && !strpbrk(name, "./")))
        return CXX_IS_ONLY_WATCHED;
    if (name && is_of_other_system(name))
        return "it is for another system";
    EACH (const ParseError, error, unit->parsed->errors)
        if (says(error, "unknown type name '(class|namespace|template|using)'") && !first->fatal)
            return CXX_IS_ONLY_WATCHED;
    const Source *source = source_load(unit->setting->sources, header, NULL);
    if (source && source_is_fortran(source))
        return "it is Fortran";
    return guard && is_own &&
                   says(first,
                        "(?i)includ.*(direct|instead|only)|(direct|instead|only|never|not).*includ")
               ? "it refuses to be included directly, and no public header includes it"
               : NULL;
}

/* A header that has been read is reached as it was then. */
static bool add_header(const char *path, const Reading *reading, GHashTable *leaders,
                       Strings *before)
{
    const char *leader = g_hash_table_lookup(leaders, path_real(path));
    path = leader ? leader : path;
    if (path == reading->header || strings_have(before, path))
        return false;
    /* What is needed last is needed by what is there already. */
    guint index = 0;
    while (!leader && index < before->len && !g_path_is_absolute(before->pdata[index]))
        index++;
    g_ptr_array_insert(before, leader ? -1 : (gint)index, (void *)path);
    return true;
}

static bool add_umbrella(const HeaderJob *job, const ParseError *error, const Reading *reading,
                         GHashTable *leaders, Strings *before)
{
    EACH (const Reading, other, job->request->readings) {
        const char *at = strstr(error->message, path_name(other->header));
        if (at && at > error->message && !g_ascii_isalnum(at[-1]) && !strchr("_-", at[-1]) &&
            add_header(other->header, reading, leaders, before))
            return true;
    }
    return false;
}

/* Of the headers that declare the name, the nearest. */
static const char *find_declarer(const HeaderJob *job, const char *name, const char *header)
{
    g_autofree char *pattern =
        g_strdup_printf("#\\s*define\\s+%1$s\\b|(typedef\\b[^;{]*|}\\s*|,\\s*\\*?)\\b%1$s\\s*(\\[[^"
                        ";]*)?;|typedef[^;{]*\\b%1$s\\s*\\)?\\s*\\(|"
                        "\\b(struct|union|enum)\\s+%1$s\\s*{|^\\s*%1$s\\s*(=|,)",
                        name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    const char *nearest = NULL;
    EACH (const Reading, other, job->request->readings) {
        const Source *source = other->header == header
                                   ? NULL
                                   : source_load(job->request->sources, other->header, NULL);
        if (source && regex && slice_holds(source->text, name) &&
            g_regex_match(regex, source->text.start, 0, NULL) &&
            (!nearest || strlen(path_common(path_folder(header), other->header)) >
                             strlen(path_common(path_folder(header), nearest))))
            nearest = other->header;
    }
    return nearest;
}

static bool add_standard_headers(const Reading *reading, Strings *before)
{
    static const char *const names[] = {
        "stddef.h",   "stdint.h",     "stdbool.h",    "stdarg.h",  "stdio.h",     "stdlib.h",
        "string.h",   "limits.h",     "time.h",       "wchar.h",   "sys/types.h", "sys/time.h",
        "sys/stat.h", "sys/socket.h", "netinet/in.h", "pthread.h", "setjmp.h"};
    if (strings_have(before, names[0]) || strings_have(reading->flags->portable, "-ffreestanding"))
        return false;
    for (size_t i = G_N_ELEMENTS(names); i-- > 0;)
        g_ptr_array_insert(before, 0, (void *)g_intern_string(names[i]));
    return true;
}

bool failure_add_context(const HeaderJob *job, const Unit *unit, const Reading *reading,
                         GHashTable *leaders, Strings *before)
{
    const ParseError *first = unit->parsed->errors->pdata[0];
    if (says(first, "file not found"))
        return false;
    if (reading->main_header && add_header(reading->main_header, reading, leaders, before))
        return true;
    const Directive *guard = guard_of_error(unit, first);
    if (guard)
        return add_umbrella(job, first, reading, leaders, before);
    g_autofree char *name = name_in(first);
    bool is_name = *name && !name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")];
    bool is_standard = g_regex_match_simple(
        "^(u?int(\\d+|ptr)_t|s?size_t|bool|FILE|va_list|off_t|time_t)$", name, G_REGEX_RAW, 0);
    const char *declarer =
        is_name && !is_standard ? find_declarer(job, name, reading->header) : NULL;
    if ((declarer && add_header(declarer, reading, leaders, before)) ||
        add_standard_headers(reading, before))
        return true;
    /* The header that leads to most of the others is the umbrella. */
    const char *umbrella = g_hash_table_lookup(leaders, NULL);
    return umbrella && add_header(umbrella, reading, leaders, before);
}

static bool is_of_c23(const char *message)
{
    return slice_matches(
        (Slice){message, strlen(message)},
        "'(bool|true|false|nullptr|nullptr_t|constexpr|typeof_unqual|alignas|alignof|"
        "thread_local|static_assert)'");
}

const char *failure_advice(const Unit *unit, const ParseError *error)
{
    Slice macro = tested_macro(guard_of_error(unit, error));
    if (macro.length > 0)
        return intern_take(
            g_strdup_printf("only you can know what the header asks for: give -D%.*s=VALUE after "
                            "--, or set it under macros in the contract",
                            (int)macro.length, macro.start));
    if (ABICHECK_LLVM < LIBCLANG_WITH_C23 && !strstr(error->message, "file not found") &&
        (compiler_c_version(unit->parsed->compiler) > C17_VERSION ||
         strstr(error->message, "_Float16")))
        return "this needs a newer libclang than abicheck was built with: apt-get install "
               "libclang-19-dev or a later one, and build abicheck again";
    if (compiler_c_version(unit->parsed->compiler) <= C17_VERSION && is_of_c23(error->message))
        return "if the header is C23, give -std=c23 after --; otherwise include what declares the "
               "name first, with -include";
    if (strstr(error->message, "file not found"))
        return "add its folder with -I after --, or under include_dirs in the contract; if the "
               "build generates it, run that step first";
    if (strstr(error->message, "_Float") || strstr(error->message, "_Decimal") ||
        strstr(error->message, "__builtin_"))
        return "libclang lacks this construct of gcc's; replace it under macros in the contract";
    return "give the flags that the header needs after -- (-include config.h, -D...), or set "
           "flags or macros in the contract";
}
