#include "plan/layout_words.h"
#include "plan/traits.h"

#include <stdint.h>
#include <string.h>

typedef enum {
    WORD_SEEN = 1,
    WORD_NEEDED = 2, /* for more than a pointer to it, or a name of its own */
    WORD_TESTED = 4,
    WORD_PIECE = 8, /* it stands in a macro or in the arguments of one, and so may be pasted */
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
    int lengths = 0;
    int braces = 0;
    bool is_value = macro && !slice_holds(macro->body, ";");
    for (Token before = {0}, token = lexer_next(&lexer), next; token.kind != TOKEN_END;
         before = token, token = next) {
        next = lexer_next(&lexer);
        lengths += token_is(token, '[') - token_is(token, ']');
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
                     (lengths == 0 && !is_value && needs_no_definition(before, next)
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

void layout_words_add_settings(LayoutWords *words, const Source *file)
{
    for (size_t i = 0; i < file->directive_count; i++)
        if (is_condition(&file->directives[i]))
            add_all_words(words, file->directives[i].line, 0);
}

/* What looked like a function may be the use of a macro. */
static bool meets_its_macro(const NamedPassage *named, const Waiting *others)
{
    for (; named->is_function && others; others = others->next)
        if (is_macro(others->named) && macro_parameters(others->named->passage->lines).length > 0)
            return true;
    return false;
}

void layout_words_declare(LayoutWords *words, const Outline *outline)
{
    EACH (const NamedPassage, named, outline->named)
        if (!is_macro(named))
            g_hash_table_add(words->declared, (void *)&named->name);
}

void layout_words_offer(LayoutWords *words, const Outline *outline)
{
    EACH (const NamedPassage, named, outline->named) {
        Waiting waiting = {named, g_hash_table_lookup(words->waiting, &named->name)};
        g_hash_table_insert(words->waiting, (void *)&named->name,
                            arena_copy(words->arena, &waiting, sizeof waiting));
        if (waiting.next || uses_of(words, named->name))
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
        if ((uses & (is_macro(waiting->named) ? WORD_SEEN : WORD_NEEDED)) ||
            meets_its_macro(waiting->named, first))
            add_passage(words, waiting->named->passage);
}

static void add_if_pasted(void *name, void *first, void *words)
{
    if (!((const Waiting *)first)->named->is_function && can_be_pasted(words, *(const Slice *)name))
        add_waiting(words, first, WORD_SEEN | WORD_NEEDED);
}

bool layout_words_settle(LayoutWords *words)
{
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
    return word_is_keyword(word) || g_hash_table_contains(words->declared, &word);
}

static bool is_lacking(const LayoutWords *words, const NamedPassage *named)
{
    return !is_macro(named) && (uses_of(words, named->name) & WORD_NEEDED) &&
           !layout_words_know(words, named->name) &&
           (!named->is_function || slice_holds(named->passage->text, "constexpr"));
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
            if (other->named->passage->file != named->passage->file)
                return true;
    return false;
}
