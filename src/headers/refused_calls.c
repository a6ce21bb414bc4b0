#include "headers/refused_calls.h"

#include "base/error.h"
#include "base/paths.h"
#include "headers/declared_names.h"
#include "headers/gcc/compile.h"

static bool has_error_attribute(const Declaration *declaration)
{
    const Word *words = declaration->words;
    int depth = 0; /* within an attribute */
    for (uint64_t i = 1; i + 1 < declaration->count; i++) {
        bool opens = words[i - 1] == WORD_ATTRIBUTE || words[i - 1] == WORD_ATTRIBUTE_2 ||
                     (words[i - 1] == WORD_OPEN_SQUARE && words[i] == WORD_OPEN_SQUARE);
        if (depth > 0 || opens)
            depth += (word_class(words[i]) == IS_OPENING) - (word_class(words[i]) == IS_CLOSING);
        if (depth > 0 && (words[i] == WORD_ERROR || words[i] == WORD_ERROR_2) &&
            words[i + 1] == WORD_OPEN)
            return true;
    }
    return false;
}

static bool has_refused_call(const Marks *marks, const Declaration *declaration)
{
    if (!declaration_has(declaration, WORD_OPEN_BRACE))
        return false;
    for (uint64_t i = 0; i < declaration->count; i++)
        if (marks_of(marks, declaration->words[i]) & MARK_REFUSED)
            return true;
    return has_error_attribute(declaration);
}

static bool is_inline(const Declaration *declaration)
{
    return declaration_has(declaration, WORD_INLINE) ||
           declaration_has(declaration, WORD_INLINE_2) ||
           declaration_has(declaration, WORD_INLINE_3);
}

/* The C library's inline functions guard its buffers in this way, which is no assertion of the
 * project's. */
void marks_add_refused(Marks *marks, const Declaration *declaration, bool is_own)
{
    bool is_refused = declaration_has(declaration, WORD_OPEN_BRACE)
                          ? is_own && is_inline(declaration) && has_refused_call(marks, declaration)
                          : has_error_attribute(declaration);
    Words names = is_refused ? declared_names(declaration) : (Words){0};
    for (uint32_t i = 0; i < names.count; i++)
        marks_add(marks, names.items[i], MARK_REFUSED);
    g_free(names.items);
}

/* In C++ an inline function may be called without its name. */
bool may_make_refused_call(const Marks *marks, const Declaration *declaration, bool is_cxx)
{
    return has_refused_call(marks, declaration) && (is_cxx || !is_inline(declaration));
}

static bool unit_may_make_refused_call(const Unit *unit, FileFilter *own)
{
    g_autoptr(GByteArray) by_word = g_byte_array_new();
    Marks marks = {unit->setting->lexicon, by_word};
    const Trace *trace = unit->trace;
    for (const Visit *visit = trace->visits; visit < trace->visits + trace->visit_count; visit++) {
        bool is_own = file_filter_accepts(own, visit->file->real);
        for (uint32_t i = 0; i < visit->stretch->occurrence_count; i++) {
            const Declaration *declaration = visit->stretch->occurrences[i].declaration;
            marks_add_refused(&marks, declaration, is_own);
            if (is_own && may_make_refused_call(&marks, declaration, unit->flags->is_cxx))
                return true;
        }
    }
    return false;
}

bool refused_calls_report(const HeaderJob *job, const Unit *unit, FileFilter *own, GError **error)
{
    if (!unit_may_make_refused_call(unit, own))
        return true;
    g_autoptr(GError) failure = NULL;
    g_autofree char *complaints = unit_complaints(unit, &failure);
    if (!failure)
        return true;
    g_autoptr(GRegex) refusal =
        g_regex_new("^(/.*?):(\\d+):\\d+: error: (call to .* declared with .*)",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(refusal, complaints ? complaints : "", 0, &match))
        return fail(error, "it calls a function with the attribute error, and %s",
                    failure->message);
    do {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        Place place = {path_real(parts[1]), (unsigned)g_ascii_strtoull(parts[2], NULL, 10), 0};
        findings_add(job->findings, RULE_SIZE_ASSERTION, job->model, path_name(place.file), place,
                     "%s", parts[3]);
    } while (g_match_info_next(match, NULL));
    return true;
}
