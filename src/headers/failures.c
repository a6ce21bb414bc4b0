#include "headers/failures.h"

#include "base/files.h"
#include "base/packages.h"
#include "base/paths.h"
#include "base/words.h"
#include "model/conventions.h"
#include "package/installed.h"
#include "clang/cxx_library.h"

#include <string.h>

static bool says(const ParseError *error, const char *pattern)
{
    return text_matches(error->message, pattern);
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
        job->request->is_installed && says(error, "file not found") && error->place.file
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
    return line->depth > (source_guard(source).length > 0) &&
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

bool failure_shows_cxx(const Unit *unit)
{
    const ParseError *first = unit->parsed->errors->pdata[0];
    const Directive *guard = guard_of_error(unit, first);
    g_autofree char *name = name_in(first);
    if (guard || first->fatal)
        return guard ? slice_is(tested_macro(guard), "__cplusplus")
                     : says(first, "file not found") && !strpbrk(name, "./");
    EACH (const ParseError, error, unit->parsed->errors)
        if (says(error, "unknown type name '(class|namespace|template|using)'"))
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
            says(first, "default arguments|declared as a function|must use '\\w+' tag|conflicting "
                        "types|'(virtual|operator|explicit|friend|mutable|std)'"));
}

const char *failure_standard(const Unit *unit)
{
    const ParseError *first = unit->parsed->errors->pdata[0];
    if (says(first, "dynamic exception|'(auto_ptr|random_shuffle)'"))
        return "-std=gnu++14";
    return says(first,
                "(?i)c\\+\\+ ?2\\w|std=|namespace "
                "'std'|'(concept|requires|consteval|constinit|char8_t)'|<=>|'auto' not allowed")
               ? "-std=gnu++20"
               : NULL;
}

const char *failure_excuse(const HeaderJob *job, const Unit *unit, const char *header)
{
    const ParseError *first = unit->parsed->errors->pdata[0];
    const Directive *guard = guard_of_error(unit, first);
    Slice tested = tested_macro(guard);
    g_autofree char *name = guard ? g_strndup(tested.start, tested.length) : name_in(first);
    bool is_own = first->place.file == path_real(header);
    if (guard && guard->kind != DIRECTIVE_IF && is_own)
        return "it only stops the compiler, with an #error";

    if ((name && is_of_other_system(name)) ||
        (is_own && !says(first, "^expected") && is_named_for_other_system(header)) ||
        (!g_hash_table_contains(job->visible, path_real(header)) &&
         is_chosen_by_system(job->request, header)))
        return "it is for another system";

    const Source *source = source_load(unit->setting->sources, header, NULL);

    if (source && source_is_fortran(source))
        return "it is Fortran";
    if (source && is_own && (is_list(source) || says(first, "^expected \"FILENAME\"")))
        return FRAGMENT_IS_ONLY_WATCHED;
    if (lacks_own_file(job, unit, first))
        return INCOMPLETE_IS_ONLY_WATCHED;
    if (job->request->is_installed && name_hints_at(path_name(header), HINT_INTERNAL_HEADER))
        return PRIVATE_IS_ONLY_WATCHED;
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
    path = leader && leader != reading->header && strcmp(leader, LEAD_FILE) != 0 ? leader : path;
    if (path == reading->header || strings_have(before, path))
        return false;
    /* What is needed last is needed by what is there already. */
    g_ptr_array_insert(before, leader ? -1 : 0, (void *)path);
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
static const char *find_declarer(const HeaderJob *job, const Strings *candidates, const char *name,
                                 const char *header)
{
    g_autofree char *pattern =
        g_strdup_printf("#\\s*define\\s+%1$s\\b|(typedef\\b[^;{]*|}\\s*|,\\s*\\*?)\\b%1$s\\s*(\\[[^"
                        ";]*)?;|typedef[^;{]*\\b%1$s\\s*\\)?\\s*\\(|"
                        "\\b(struct|union|enum|class|namespace)\\s+(\\w+\\s+)?%1$s\\s*(final\\s*)?["
                        "{:]|\\busing\\s+%1$s\\s*=|^\\s*%1$s\\s*(=|,)",
                        name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    const char *nearest = NULL;
    EACH (const char, other, candidates) {
        const Source *source =
            other == header ? NULL : source_load(job->request->sources, other, NULL);
        if (source && regex && slice_holds(source->text, name) &&
            g_regex_match(regex, source->text.start, 0, NULL) &&
            (!nearest || strlen(path_common(path_folder(header), other)) >
                             strlen(path_common(path_folder(header), nearest))))
            nearest = other;
    }
    return nearest;
}

static Strings *own_headers(const HeaderJob *job)
{
    Strings *headers = g_ptr_array_new();
    EACH (const Reading, reading, job->request->readings)
        g_ptr_array_add(headers, (void *)reading->header);
    return headers;
}

/* What other packages install under the name of one of the header's folders. */
static Strings *installed_neighbours(const char *header, const Strings *own)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const char, path, own)
        g_hash_table_add(names, (void *)path_name(path));
    const char *below = g_strrstr(path_folder(header), "/include/");
    g_auto(GStrv) parts = g_strsplit(below ? below + strlen("/include/") : "", "/", -1);
    g_autoptr(Strings) folders = g_ptr_array_new();
    Strings *headers = g_ptr_array_new();
    for (char **part = parts; *part; part++) {
        g_autofree char *place = g_strdup_printf("/include/%s/.h", *part);
        installed_add_beside(place, folders);
        g_autofree char *of_kernel = g_strdup_printf("/usr/include/linux/%s.h", *part);
        if (path_is_file(of_kernel))
            strings_add(headers, of_kernel);
    }
    EACH (const char, folder, folders) {
        g_autoptr(Strings) entries = folder_entries(folder);
        EACH (const char, name, entries)
            if (g_str_has_suffix(name, ".h") && !g_hash_table_contains(names, name))
                strings_add(headers, path_from(folder, name));
    }
    return headers;
}

static bool add_once(GString *text, const char *lines)
{
    if (strstr(text->str, lines))
        return false;
    g_string_append(text, lines);
    return true;
}

static const char cxx_standard_headers[] =
    "#include <algorithm>\n#include <array>\n#include <cstdint>\n#include <functional>\n#include "
    "<iostream>\n#include <limits>\n"
    "#include <list>\n#include <map>\n#include <memory>\n#include <set>\n#include "
    "<stdexcept>\n#include <string>\n#include <vector>\n";

static bool add_standard_headers(const Reading *reading, const char *name, GString *text)
{
    g_auto(GStrv) names =
        g_strsplit(text_matches(name, "^__([us]|[lb]e)\\d+$")
                       ? "linux/types.h"
                       : "stddef.h stdint.h stdbool.h stdarg.h stdio.h stdlib.h string.h limits.h "
                         "time.h wchar.h sys/types.h sys/param.h sys/time.h sys/stat.h "
                         "sys/socket.h netinet/in.h pthread.h setjmp.h",
                   " ", -1);
    g_autoptr(GString) lines = g_string_new(reading->flags->is_cxx ? cxx_standard_headers : "");
    for (char **each = names; *each; each++)
        g_string_append_printf(lines, "#include <%s>\n", *each);
    return !strings_have(reading->flags->portable, "-ffreestanding") && add_once(text, lines->str);
}

/* A header may ask its clients to consent with a macro. Where its value counts, a string is an
 * error. */
static bool add_consent(const Directive *guard, const ParseError *error, GString *text)
{
    if (says(error, "FILE_OFFSET"))
        return add_once(text, "#define _FILE_OFFSET_BITS 64\n");
    Slice macro = tested_macro(guard);
    g_autofree char *name = g_strndup(macro.start, macro.length);
    g_autofree char *line = g_strdup_printf("#define %s \"\"\n", name);
    return macro.length > 0 && (strstr(error->message, name) || says(error, "subject to")) &&
           says(error, "(?i)before includ|unstable|experimental|subject to") &&
           slice_matches(guard->line, "ifndef|!\\s*defined") && add_once(text, line);
}

bool failure_add_context(const HeaderJob *job, const Unit *unit, const Reading *reading,
                         GHashTable *leaders, const Lead *lead)
{
    const ParseError *first = unit->parsed->errors->pdata[0];
    Strings *before = lead->headers;
    if (says(first, "file not found"))
        return false;
    if (reading->main_header && add_header(reading->main_header, reading, leaders, before))
        return true;
    const Directive *guard = guard_of_error(unit, first);
    if (guard)
        return add_consent(guard, first, lead->text) ||
               add_umbrella(job, first, reading, leaders, before);
    g_autofree char *name = name_in(first);
    bool is_name = *name && !name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")];
    bool is_standard =
        says(first, "namespace 'std'") ||
        text_matches(
            name,
            "^(u?int(\\d+|ptr)_t|s?size_t|bool|std|FILE|va_list|off_t|time_t|__([us]|[lb]e)\\d+)$");
    g_autoptr(Strings) own = own_headers(job);
    const char *declarer =
        is_name && !is_standard ? find_declarer(job, own, name, reading->header) : NULL;
    if ((declarer && add_header(declarer, reading, leaders, before)) ||
        add_standard_headers(reading, name, lead->text))
        return true;
    g_autoptr(Strings) neighbours = installed_neighbours(reading->header, own);
    declarer = is_name ? find_declarer(job, neighbours, name, reading->header) : NULL;
    /* The header that leads to most of the others is the umbrella. */
    const char *umbrella = g_hash_table_lookup(leaders, NULL);
    if (declarer && !strings_have(before, declarer)) {
        g_ptr_array_insert(before, 0, (void *)declarer);
        return true;
    }
    return (umbrella && add_header(umbrella, reading, leaders, before));
}

static bool is_of_c23(const char *message)
{
    return text_matches(
        message, "'(bool|true|false|nullptr|nullptr_t|constexpr|typeof_unqual|alignas|alignof|"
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
    g_autofree char *missing = says(error, "file not found") ? name_in(error) : NULL;
    if (missing && unit->setting->target->abi->system != SYSTEM_GLIBC &&
        setting_names_c_library(unit->setting, missing))
        return "this target's C library has no such header; include it only where it exists, or "
               "set the macro that guards it under target_settings in the contract";
    const Compiler *compiler = unit->parsed->compiler;
    if (compiler->is_cxx && says(error, "file not found") && compiler->cxx_folders->len == 0)
        return cxx_library_advice(unit->setting->target);
    if (compiler->is_cxx && !says(error, "file not found"))
        return "give the flags that the header needs after -- (-std=c++20, -include config.h, "
               "-D...), or set flags or macros in the contract";
    if (ABICHECK_LLVM < LIBCLANG_WITH_C23 && !strstr(error->message, "file not found") &&
        (compiler_c_version(unit->parsed->compiler) > C17_VERSION ||
         strstr(error->message, "_Float16")))
        return intern_take(g_strdup_printf("this needs a newer libclang than abicheck was built "
                                           "with: %s or a later one, and build abicheck again",
                                           install_command("libclang-19-dev")));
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

bool failure_is_request(const Unit *unit)
{
    return guard_of_error(unit, unit->parsed->errors->pdata[0]) != NULL;
}
