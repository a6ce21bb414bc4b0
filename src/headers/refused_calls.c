#include "headers/refused_calls.h"

#include "base/words.h"
#include "headers/declared_names.h"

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

/* The attribute `alias` gives its function's name as a string. */
static Word name_at(const Marks *marks, const Word *words, uint64_t i)
{
    bool is_aliased = i >= 2 && (words[i - 2] == WORD_ALIAS || words[i - 2] == WORD_ALIAS_2);
    Slice text = is_aliased ? lexicon_spelling(marks->lexicon, words[i]) : (Slice){"", 0};
    return text.length > 2 && text.start[0] == '"'
               ? lexicon_word(marks->lexicon, (Slice){text.start + 1, text.length - 2})
               : words[i];
}

/* Without a body, the attribute only declares such a function. */
static bool has_refused_call(const Marks *marks, const Declaration *declaration)
{
    if (has_error_attribute(declaration))
        return declaration_has(declaration, WORD_OPEN_BRACE);
    for (uint64_t i = 0; i < declaration->count; i++)
        if (marks_of(marks, name_at(marks, declaration->words, i)) & MARK_REFUSED)
            return true;
    return false;
}

/* Whether it is a static inline function, with no attribute that gives it code in any case. */
static bool gets_code_only_if_named(const Marks *marks, const Declaration *declaration)
{
    bool is_static = false;
    bool is_inline = false;
    for (uint64_t i = 0; i < declaration->count && declaration->words[i] != WORD_OPEN_BRACE; i++) {
        const char *word = lexicon_spelling(marks->lexicon, declaration->words[i]).start;
        if (is_one_of(word, "constructor __constructor__ destructor __destructor__ used __used__"))
            return false;
        is_static |= declaration->words[i] == WORD_STATIC;
        is_inline |= is_one_of(word, "inline __inline __inline__");
    }
    return is_static && is_inline;
}

static bool mark_names(Marks *marks, const Declaration *declaration)
{
    Words names = declared_names(declaration);
    bool is_new = false;
    for (uint32_t i = 0; i < names.count; i++)
        is_new |= marks_add(marks, names.items[i], MARK_REFUSED);
    g_free(names.items);
    return is_new;
}

void marks_add_refused(Marks *marks, const Declaration *declaration)
{
    if (has_error_attribute(declaration) && !declaration_has(declaration, WORD_OPEN_BRACE))
        mark_names(marks, declaration);
}

void marks_follow_refused(Marks *marks, const GPtrArray *own)
{
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        EACH (const Declaration, declaration, own)
            if (has_refused_call(marks, declaration) && gets_code_only_if_named(marks, declaration))
                goes_on |= mark_names(marks, declaration);
    }
}

/* In C++ a function may be called without its name. */
bool may_make_refused_call(const Marks *marks, const Declaration *declaration, bool is_cxx)
{
    return has_refused_call(marks, declaration) &&
           (is_cxx || !gets_code_only_if_named(marks, declaration));
}

static bool mentions_error_attribute(const Unit *unit)
{
    g_autoptr(GPtrArray) sources = unit_own_sources(unit);
    EACH (const Source, source, sources)
        if (slice_matches(source->text, "(attribute(__)?\\s*\\([^;]*\\b|::)(__)?error(__)?\\s*\\("))
            return true;
    return false;
}

bool unit_may_make_refused_call(const Unit *unit, FileFilter *wanted)
{
    g_autoptr(GByteArray) by_word = g_byte_array_new();
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    Marks marks = {unit->setting->lexicon, by_word};
    const Trace *trace = unit->trace;
    for (const Visit *visit = trace->visits; visit < trace->visits + trace->visit_count; visit++) {
        bool is_own = file_filter_accepts(wanted, visit->file->real);
        for (uint32_t i = 0; i < visit->stretch->occurrence_count; i++) {
            const Declaration *declaration = visit->stretch->occurrences[i].declaration;
            marks_add_refused(&marks, declaration);
            if (is_own)
                g_ptr_array_add(own, (void *)declaration);
        }
    }
    marks_follow_refused(&marks, own);
    EACH (const Declaration, declaration, own)
        if (may_make_refused_call(&marks, declaration, unit->flags->is_cxx))
            return true;
    /* The replay may lack the tokens that follow a line which it has not understood. */
    return trace->has_gap && mentions_error_attribute(unit);
}
