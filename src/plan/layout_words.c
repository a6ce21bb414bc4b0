#include "plan/layout_words.h"
#include "plan/directives.h"
#include "plan/traits.h"

#include <stdint.h>
#include <string.h>

typedef enum {
    WORD_SEEN = 1,
    WORD_NEEDED = 2, /* for more than a pointer to it, or a name of its own */
    WORD_TESTED = 4,
    WORD_PIECE = 8,    /* it stands in a macro or in the arguments of one, and so may be pasted */
    WORD_SETTING = 16, /* a dependency tests it */
} WordUse;

enum {
    FILTER_BITS = 1 << 18
};

typedef struct Waiting {
    const NamedPassage *named;
    struct Waiting *next;
} Waiting;

struct LayoutWords {
    Arena *arena;
    GHashTable *words;    /* Slice -> WordUse bits */
    GHashTable *waiting;  /* a name (Slice) -> Waiting */
    GHashTable *declared; /* Slice: what the header's own includes declare */
    GHashTable *taken;    /* the Passage and Directive items whose words are in */
    GPtrArray *calls;     /* NamedPassage: those that have yet to be judged */
    GArray *fresh;        /* Slice: the words whose passages have yet to be added */
    bool pastes;          /* a macro that counts has a ## */
    bool has_grown;
    bool may_paste_more;             /* since the names were last tried against the pieces */
    uint8_t filter[FILTER_BITS / 8]; /* a bit for the hash of each piece */
};

static unsigned extend_hash(unsigned hash, char next)
{
    return (hash * 131 + (unsigned char)next) % FILTER_BITS;
}

static unsigned uses_of(const LayoutWords *words, Slice word)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(words->words, &word));
}

static void add_word(LayoutWords *words, Slice word, unsigned uses)
{
    unsigned known = uses_of(words, word);
    /* Whoever defines true or false agrees on its value. */
    if ((known | uses | WORD_SEEN) == known || slice_is(word, "true") || slice_is(word, "false"))
        return;
    g_hash_table_insert(words->words, arena_copy(words->arena, &word, sizeof word),
                        GUINT_TO_POINTER(known | uses | WORD_SEEN));
    g_array_append_val(words->fresh, word);
    words->has_grown = true;
    if (!(uses & ~known & WORD_PIECE))
        return;
    words->may_paste_more = true;
    unsigned hash = 0;
    for (size_t i = 0; i < word.length; i++)
        hash = extend_hash(hash, word.start[i]);
    words->filter[hash / 8] |= (uint8_t)(1U << hash % 8);
}

static bool is_among(Slice word, Slice text)
{
    Lexer lexer = lexer_for_fragment(text);
    for (Slice other; lexer_next_word(&lexer, &other);)
        if (slice_equal(&word, &other))
            return true;
    return false;
}

/* Whether the word is a name that is being declared, or a type that is only pointed to. */
static bool needs_no_definition(Token before, Token next)
{
    bool follows_type =
        token_is(before, '*') || (before.kind == TOKEN_WORD && !word_precedes_type(before.text));
    return token_is(next, '*') ||
           (follows_type && next.kind == TOKEN_PUNCTUATION && strchr(";,)[=:", next.text.start[0]));
}

static bool is_macro(const NamedPassage *named)
{
    return !named->passage->text.start;
}

static bool names_macro(const LayoutWords *words, Slice word)
{
    for (const Waiting *waiting = g_hash_table_lookup(words->waiting, &word); waiting;
         waiting = waiting->next)
        if (is_macro(waiting->named))
            return true;
    return looks_like_macro(word);
}

/* `macro` is the one whose body the code is, or NULL. */
static void add_code(LayoutWords *words, Lexer lexer, const Directive *macro)
{
    Slice parameters = macro ? macro_parameters(macro) : (Slice){0};
    int arguments = macro != NULL; /* the open brackets, from those of a macro on */
    int lengths = 0;               /* open brackets of arrays and of templates */
    int braces = 0;
    bool is_value = macro && !slice_holds(macro->body, ";");
    for (Token before = {0}, token = lexer_next(&lexer), next; token.kind != TOKEN_END;
         before = token, token = next) {
        next = lexer_next(&lexer);
        lengths += token_is(token, '[') + token_is(token, '<') - token_is(token, ']');
        lengths = token_is(token, ';') ? 0 : lengths - (token_is(token, '>') && lengths > 0);
        is_value = token_is(token, '=') || token_is(token, ':') ||
                   (is_value && !token_is(token, ';') && !token_is(token, '{'));
        if (token_is(token, '(') &&
            (arguments > 0 || (before.kind == TOKEN_WORD && names_macro(words, before.text))))
            arguments++;
        arguments -= token_is(token, ')') && arguments > (macro != NULL);
        words->pastes |= token_is(token, '#') && token_is(next, '#');
        braces += token_is(token, '{') - token_is(token, '}');
        /* The name of a variable has no part in a layout. */
        bool is_variable = braces == 0 && token_is(before, '*') && token_is(next, ';') && !is_value;
        if (token.kind == TOKEN_WORD && !is_variable && !is_among(token.text, parameters))
            add_word(words, token.text,
                     (lengths == 0 && !is_value && arguments == (macro != NULL) &&
                              needs_no_definition(before, next)
                          ? 0U
                          : WORD_NEEDED) |
                         (arguments > 0 ? WORD_PIECE : 0U));
    }
}

static void add_all_words(LayoutWords *words, Slice text, unsigned uses)
{
    Lexer lexer = lexer_for_fragment(text);
    for (Slice word; lexer_next_word(&lexer, &word);)
        add_word(words, word, uses);
}

LayoutWords *layout_words_new(Arena *arena)
{
    LayoutWords *words = ARENA_NEW(arena, LayoutWords);
    words->arena = arena;
    words->words = arena_table(arena, slice_hash, slice_equal);
    words->waiting = arena_table(arena, slice_hash, slice_equal);
    words->declared = arena_table(arena, slice_hash, slice_equal);
    words->taken = arena_table(arena, NULL, NULL);
    words->calls = arena_list(arena);
    words->fresh =
        arena_own(arena, g_array_new(FALSE, FALSE, sizeof(Slice)), (GDestroyNotify)g_array_unref);
    return words;
}

static bool is_condition(const Directive *line)
{
    return line->kind == DIRECTIVE_IF || line->kind == DIRECTIVE_ELSE;
}

void layout_words_add_conditions(LayoutWords *words, const Source *file, const Directive *line)
{
    while ((line = source_condition(file, line)) && g_hash_table_add(words->taken, (void *)line))
        add_all_words(words, line->line, WORD_TESTED | WORD_PIECE);
}

void layout_words_add_line(LayoutWords *words, const Source *file, const Directive *line)
{
    if (!g_hash_table_add(words->taken, (void *)line))
        return;
    layout_words_add_conditions(words, file, line);
    if (line->kind == DIRECTIVE_DEFINE) {
        add_word(words, line->name, 0);
        add_code(words, lexer_for_fragment(line->body), line);
    } else if (line->kind != DIRECTIVE_INCLUDE || !strchr("<\"", line->name.start[-1])) {
        add_all_words(words, line->line,
                      is_condition(line) ? WORD_TESTED | WORD_PIECE : WORD_PIECE);
    }
}

static void add_passage(LayoutWords *words, const Passage *passage)
{
    const Source *file = passage->file;
    if (!g_hash_table_add(words->taken, (void *)passage))
        return;
    add_code(words, lexer_for_file(passage->text.start ? passage->text : (Slice){"", 0}), NULL);
    if (passage->lines < file->directives + file->directive_count)
        layout_words_add_conditions(words, file, passage->lines);
    for (size_t i = 0; i < passage->line_count; i++)
        if (!passage->text.start || is_condition(&passage->lines[i]))
            layout_words_add_line(words, file, &passage->lines[i]);
}

void layout_words_add(LayoutWords *words, const GPtrArray *passages)
{
    EACH (const Passage, passage, passages)
        add_passage(words, passage);
}

/* A test that only turns a feature of the C library on is no setting. */
void layout_words_add_settings(LayoutWords *words, const Source *file)
{
    for (size_t i = 0; i < file->directive_count; i++)
        if (is_condition(&file->directives[i]) &&
            !(i + 1 < file->directive_count &&
              reserved_setting(&file->directives[i + 1]) == RESERVED_FEATURE))
            add_all_words(words, file->directives[i].line, WORD_SETTING);
}

void layout_words_declare(LayoutWords *words, const Outline *outline)
{
    EACH (const NamedPassage, named, outline->named)
        if (!is_macro(named) && named->kind != NAME_POSSIBLE && named->kind != NAME_ARGUMENT)
            g_hash_table_add(words->declared, (void *)&named->name);
}

void layout_words_offer(LayoutWords *words, const Outline *outline)
{
    EACH (const NamedPassage, named, outline->named) {
        Waiting waiting = {named, g_hash_table_lookup(words->waiting, &named->name)};
        g_hash_table_insert(words->waiting, (void *)&named->name,
                            arena_copy(words->arena, &waiting, sizeof waiting));
        if (uses_of(words, named->name))
            g_array_append_val(words->fresh, named->name);
    }
    words->may_paste_more = true;
}

/* Whether the word is made of known pieces and digits. */
static bool can_be_pasted(const LayoutWords *words, Slice word)
{
    enum {
        LONGEST = 128
    };
    if (!words->pastes || word.length > LONGEST)
        return words->pastes;
    bool made[LONGEST + 1] = {true};
    for (size_t start = 0; start < word.length; start++) {
        made[start + 1] |= made[start] && g_ascii_isdigit(word.start[start]);
        unsigned hash = 0;
        for (size_t end = start + 1; made[start] && end <= word.length - (start == 0); end++) {
            hash = extend_hash(hash, word.start[end - 1]);
            made[end] = made[end] ||
                        ((words->filter[hash / 8] >> hash % 8 & 1) &&
                         (uses_of(words, (Slice){word.start + start, end - start}) & WORD_PIECE));
        }
    }
    return made[word.length];
}

static void add_waiting(LayoutWords *words, const Waiting *first, unsigned uses)
{
    for (const Waiting *waiting = first; waiting; waiting = waiting->next)
        if ((uses & (is_macro(waiting->named) ? WORD_SEEN : WORD_NEEDED)) &&
            (waiting->named->kind != NAME_ARGUMENT ||
             !layout_words_know(words, waiting->named->name)))
            add_passage(words, waiting->named->passage);
}

static void add_if_pasted(void *name, void *first, void *words)
{
    if (((const Waiting *)first)->named->kind != NAME_OF_FUNCTION &&
        can_be_pasted(words, *(const Slice *)name))
        add_waiting(words, first, WORD_SEEN | WORD_NEEDED);
}

/* Whether the name may stand for a macro that declares a type. With `is_called`, an unknown one
 * may. */
static bool may_declare(const LayoutWords *words, Slice name, bool is_called, GHashTable *seen)
{
    bool is_known = false;
    for (const Waiting *waiting = g_hash_table_lookup(words->waiting, &name); waiting;
         waiting = waiting->next) {
        const Directive *macro = is_macro(waiting->named) ? waiting->named->passage->lines : NULL;
        is_known |= macro != NULL;
        if (!macro || !g_hash_table_add(seen, (void *)macro))
            continue;
        if (macro_may_declare(macro))
            return true;
        Lexer lexer = lexer_for_fragment(macro->body);
        for (Token token = lexer_next(&lexer), next; token.kind != TOKEN_END; token = next) {
            next = lexer_next(&lexer);
            if (token.kind == TOKEN_WORD &&
                may_declare(words, token.text, token_is(next, '(') && looks_like_macro(token.text),
                            seen))
                return true;
        }
    }
    return is_called && !is_known;
}

void layout_words_add_calls(LayoutWords *words, const Outline *outline)
{
    g_ptr_array_extend(words->calls, outline->calls, NULL, NULL);
    /* What looks like a function may be the use of a macro. */
    EACH (NamedPassage, named, outline->named)
        if (named->kind == NAME_OF_FUNCTION)
            g_ptr_array_add(words->calls, named);
}

static void judge_calls(LayoutWords *words)
{
    g_autoptr(GHashTable) verdicts = g_hash_table_new(slice_hash, slice_equal);
    EACH (const NamedPassage, call, words->calls) {
        void *declares = NULL;
        if ((call->kind == NAME_CALLED || names_macro(words, call->name)) &&
            !g_hash_table_lookup_extended(verdicts, &call->name, NULL, &declares)) {
            g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
            declares = GINT_TO_POINTER(may_declare(words, call->name, true, seen));
            g_hash_table_insert(verdicts, (void *)&call->name, declares);
        }
        if (declares || (call->kind == NAME_CALLED &&
                         slice_matches(call->passage->text,
                                       "\\b(struct|union|enum|class)\\b[^;*]*{|\\btypedef\\b")))
            add_passage(words, call->passage);
    }
    g_ptr_array_set_size(words->calls, 0);
}

bool layout_words_settle(LayoutWords *words)
{
    judge_calls(words);
    do {
        for (guint i = 0; i < words->fresh->len; i++) {
            Slice word = g_array_index(words->fresh, Slice, i);
            add_waiting(words, g_hash_table_lookup(words->waiting, &word), uses_of(words, word));
        }
        g_array_set_size(words->fresh, 0);
        if (words->pastes && words->may_paste_more) {
            words->may_paste_more = false;
            g_hash_table_foreach(words->waiting, add_if_pasted, words);
        }
    } while (words->fresh->len > 0);
    bool has_grown = words->has_grown;
    words->has_grown = false;
    return has_grown;
}

bool layout_words_hold(const LayoutWords *words, Slice word)
{
    return uses_of(words, word) || can_be_pasted(words, word);
}

bool layout_words_test(const LayoutWords *words, Slice word)
{
    return uses_of(words, word) & WORD_TESTED;
}

bool layout_words_know(const LayoutWords *words, Slice word)
{
    return word_is_keyword(word) || (uses_of(words, word) & WORD_SETTING) ||
           g_hash_table_contains(words->declared, &word);
}

static bool is_lacking(const LayoutWords *words, const NamedPassage *named)
{
    if (is_macro(named) || named->kind == NAME_POSSIBLE ||
        !(uses_of(words, named->name) & WORD_NEEDED))
        return false;
    return named->kind == NAME_SPECIALISED ||
           (!layout_words_know(words, named->name) &&
            (named->kind != NAME_OF_FUNCTION || slice_holds(named->passage->text, "constexpr")));
}

bool layout_words_need(const LayoutWords *words, const Outline *outline)
{
    EACH (const NamedPassage, named, outline->named)
        if (is_lacking(words, named))
            return true;
    return false;
}

bool layout_words_have_rival(const LayoutWords *words, const Outline *outline)
{
    EACH (const NamedPassage, named, outline->named)
        for (const Waiting *other = is_lacking(words, named)
                                        ? g_hash_table_lookup(words->waiting, &named->name)
                                        : NULL;
             other; other = other->next)
            if (other->named->passage->file != named->passage->file &&
                other->named->kind != NAME_POSSIBLE)
                return true;
    return false;
}
