#include "plan/layout_words.h"

#include <string.h>

/* A line that counts only once the macro is named: its definition, or a condition on that. */
typedef struct {
    Slice macro;
    const Directive *line;
} Waiting;

struct LayoutWords {
    Arena *arena;
    GHashTable *words;   /* Slice */
    GHashTable *waiting; /* Waiting */
    bool pastes;         /* a macro that counts has a ## */
};

static void add_word(LayoutWords *words, Slice word)
{
    if (!g_hash_table_contains(words->words, &word))
        g_hash_table_add(words->words, arena_copy(words->arena, &word, sizeof word));
}

static bool is_among(Slice word, Slice text)
{
    Lexer lexer = lexer_for_fragment(text);
    for (Slice other; lexer_next_word(&lexer, &other);)
        if (slice_equal(&word, &other))
            return true;
    return false;
}

static void add_all_words(LayoutWords *words, Slice text, Slice parameters)
{
    Lexer lexer = lexer_for_fragment(text);
    for (Slice word; lexer_next_word(&lexer, &word);)
        if (!is_among(word, parameters))
            add_word(words, word);
    words->pastes |= slice_holds(text, "##");
}

LayoutWords *layout_words_new(Arena *arena)
{
    static const char read_by_c_library[] = "_FILE_OFFSET_BITS _TIME_BITS";
    LayoutWords *words = ARENA_NEW(arena, LayoutWords);
    *words = (LayoutWords){arena, arena_table(arena, slice_hash, slice_equal),
                           arena_table(arena, NULL, NULL), false};
    add_all_words(words, (Slice){read_by_c_library, strlen(read_by_c_library)}, (Slice){0});
    return words;
}

/* One declaration at file scope, as far as it has been read. */
typedef struct {
    GArray *words; /* Slice */
    unsigned brackets;
    bool is_function; /* two words, and then a round bracket */
    bool opened, may_lay_out, is_extern;
} Declaration;

/* Returns whether the token ends the declaration. */
static bool extend(Declaration *declaration, Token token, Token before)
{
    if (token_is(token, '{') && before.kind == TOKEN_LITERAL)
        return true; /* extern "C" */
    if (token.kind == TOKEN_WORD) {
        g_array_append_val(declaration->words, token.text);
        declaration->is_extern |= slice_is(token.text, "extern");
        declaration->may_lay_out |=
            slice_is(token.text, "sizeof") ||
            (slice_is(token.text, "__attribute__") && !declaration->opened) ||
            slice_is(token.text, "typedef");
    } else if (token_is(token, '(') || token_is(token, '{')) {
        declaration->is_function |=
            !declaration->opened && token_is(token, '(') && declaration->words->len >= 2;
        declaration->may_lay_out |= token_is(token, '{') && before.kind == TOKEN_WORD &&
                                    !slice_is(before.text, "else") && !slice_is(before.text, "do");
        declaration->opened = true;
        declaration->brackets++;
    } else if ((token_is(token, ')') || token_is(token, '}')) && declaration->brackets > 0) {
        declaration->brackets--;
    }
    return token.kind == TOKEN_END ||
           (declaration->brackets == 0 && (token_is(token, ';') || token_is(token, '}')));
}

/* Neither a function nor the name of an extern variable has a part in a layout. */
static guint telling_words(const Declaration *declaration, Token last)
{
    if (declaration->may_lay_out)
        return declaration->words->len;
    bool ends_in_name = declaration->is_extern && !declaration->opened &&
                        declaration->words->len > 2 && last.kind == TOKEN_WORD;
    return declaration->is_function ? 0 : declaration->words->len - ends_in_name;
}

static void add_declarations(LayoutWords *words, Slice text)
{
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(Slice));
    Declaration declaration = {.words = own};
    Lexer lexer = lexer_for_file(text);
    for (Token token = {TOKEN_LITERAL, {"", 0}}, before = token; token.kind != TOKEN_END;
         before = token) {
        token = lexer_next(&lexer);
        if (!extend(&declaration, token, before))
            continue;
        for (guint i = telling_words(&declaration, before); i-- > 0;)
            add_word(words, g_array_index(own, Slice, i));
        g_array_set_size(own, 0);
        declaration = (Declaration){.words = own};
    }
}

void layout_words_add_line(LayoutWords *words, const Directive *line)
{
    const char *close =
        line->kind == DIRECTIVE_DEFINE && line->body.length > 0 && line->body.start[0] == '('
            ? memchr(line->body.start, ')', line->body.length)
            : NULL;
    add_all_words(words, line->line,
                  (Slice){line->body.start, close ? (size_t)(close - line->body.start) : 0});
}

/* The C library reads the reserved names. */
static bool sets_own_macro(const Directive *line)
{
    return (line->kind == DIRECTIVE_DEFINE || line->kind == DIRECTIVE_UNDEF) &&
           line->name.length > 0 && line->name.start[0] != '_';
}

static void add_waiting(LayoutWords *words, const Directive *macro, const Directive *line)
{
    g_hash_table_add(words->waiting,
                     arena_copy(words->arena, &(Waiting){macro->name, line}, sizeof(Waiting)));
}

/* The #endif of a conditional that does nothing but set macros; else NULL. */
static const Directive *end_of_settings(const Directive *test, const Directive *end)
{
    enum {
        MOST_BRANCHES = 8
    };
    unsigned branches = 0;
    for (const Directive *line = test + 1; line < end && branches < MOST_BRANCHES; line++) {
        const char *gap = line[-1].line.start + line[-1].line.length;
        Lexer lexer = lexer_for_fragment((Slice){gap, (size_t)(line->line.start - gap)});
        if (lexer_next(&lexer).kind != TOKEN_END)
            break;
        if (line->kind == DIRECTIVE_ENDIF)
            return line;
        if (line->kind != DIRECTIVE_ELSE && !sets_own_macro(line))
            break;
        branches += line->kind == DIRECTIVE_ELSE;
    }
    return NULL;
}

LayoutWords *layout_words_of(Arena *arena, const Source *file)
{
    LayoutWords *words = layout_words_new(arena);
    add_declarations(words, file->text);
    const Directive *end = file->directives + file->directive_count;
    const Directive *first = NULL;
    const Directive *last = NULL;
    for (const Directive *line = file->directives; line < end; line++) {
        if (line->kind == DIRECTIVE_IF || line->kind == DIRECTIVE_ENDIF) {
            first = line;
            last = line->kind == DIRECTIVE_IF ? end_of_settings(line, end) : NULL;
        }
        if (sets_own_macro(line))
            add_waiting(words, line, line);
        else if (!last)
            layout_words_add_line(words, line);
        else
            for (const Directive *macro = first; macro < last; macro++)
                if (sets_own_macro(macro))
                    add_waiting(words, macro, line);
    }
    return words;
}

static void add_key(void *key, void *same G_GNUC_UNUSED, void *set)
{
    g_hash_table_add(set, key);
}

void layout_words_add(LayoutWords *words, const LayoutWords *more)
{
    g_hash_table_foreach(more->words, add_key, words->words);
    g_hash_table_foreach(more->waiting, add_key, words->waiting);
    words->pastes |= more->pastes;
}

static gboolean add_if_used(void *key, void *same G_GNUC_UNUSED, void *words)
{
    const Waiting *waiting = key;
    bool used = layout_words_hold(words, waiting->macro);
    if (used)
        layout_words_add_line(words, waiting->line);
    return used;
}

void layout_words_settle(LayoutWords *words)
{
    while (g_hash_table_foreach_remove(words->waiting, add_if_used, words) > 0)
        continue;
}

bool layout_words_hold(const LayoutWords *words, Slice word)
{
    enum {
        LONGEST = 128
    };
    if (g_hash_table_contains(words->words, &word))
        return true;
    if (!words->pastes || word.length > LONGEST)
        return words->pastes;

    /* Whether the word up to there is made of known words and digits. */
    bool made[LONGEST + 1] = {true};
    for (size_t start = 0; start < word.length; start++)
        for (size_t end = start + 1; made[start] && end <= word.length; end++)
            made[end] =
                made[end] || (end == start + 1 && g_ascii_isdigit(word.start[start])) ||
                g_hash_table_contains(words->words, &(Slice){word.start + start, end - start});
    return made[word.length];
}
