#include "plan/traits.h"

#include "base/arena.h"
#include "model/pad.h"

#include <string.h>

typedef struct Meaning {
    Slice name, text;
    bool is_macro;
    struct Meaning *other; /* another definition of the same name */
    unsigned traits;
    bool settled;
} Meaning;

struct Meanings {
    Arena *arena;
    GHashTable *by_name;
    const Meanings *outer;
};

enum {
    DEEPEST_MACRO = 200,
    /* What a typedef or an enumerator passes on to its users. */
    OF_BOUND = HAS_PAD_BOUND | HAS_MINUS | HAS_SIZEOF | HAS_ARRAY | HAS_UNKNOWN |
               HAS_UNKNOWN_BOUND | HAS_COMPARISON,
    /* What a finished declaration or statement keeps to itself. */
    OF_OPERANDS = HAS_MINUS | HAS_SIZEOF | HAS_COMPARISON | HAS_UNKNOWN,
};

Meanings *meanings_new(const Meanings *outer)
{
    Arena *arena = arena_new();
    Meanings *meanings = ARENA_NEW(arena, Meanings);
    *meanings = (Meanings){arena, arena_table(arena, slice_hash, slice_equal), outer};
    return meanings;
}

void meanings_free(Meanings *meanings)
{
    arena_free(meanings->arena);
}

static void add(Meanings *meanings, Slice name, Slice text, bool is_macro)
{
    Meaning *meaning = ARENA_NEW(meanings->arena, Meaning);
    *meaning =
        (Meaning){name, text, is_macro, .other = g_hash_table_lookup(meanings->by_name, &name)};
    g_hash_table_insert(meanings->by_name, &meaning->name, meaning);
}

void meanings_add_macros(Meanings *meanings, const Source *source)
{
    for (size_t i = 0; i < source->directive_count; i++)
        if (source->directives[i].kind == DIRECTIVE_DEFINE)
            add(meanings, source->directives[i].name, source->directives[i].body, true);
}

void meanings_add_declared(Meanings *meanings, Slice name, Slice text)
{
    add(meanings, name, text, false);
}

bool meanings_know(const Meanings *meanings, Slice word)
{
    return meanings && (g_hash_table_contains(meanings->by_name, &word) ||
                        meanings_know(meanings->outer, word));
}

bool looks_like_macro(Slice word)
{
    return word.length > 1 && strspn(word.start, G_CSET_A_2_Z G_CSET_DIGITS "_") >= word.length &&
           !(word.length > 4 && memcmp(word.start, "__", 2) == 0 &&
             memcmp(word.start + word.length - 2, "__", 2) == 0);
}

bool has_all(unsigned traits, unsigned wanted)
{
    return (traits & wanted) == wanted;
}

static unsigned traits_of_keyword(Slice word)
{
    static const struct {
        const char *word;
        Trait trait;
    } keywords[] = {
        {"sizeof", HAS_SIZEOF},
        {"_Alignof", HAS_SIZEOF},
        {"alignof", HAS_SIZEOF},
        {"__alignof__", HAS_SIZEOF},
        {"offsetof", HAS_SIZEOF},
        {"__builtin_offsetof", HAS_SIZEOF},
        {"union", HAS_UNION},
        {"struct", HAS_OTHER_TAG},
        {"enum", HAS_OTHER_TAG},
        {"class", HAS_OTHER_TAG},
        {"namespace", HAS_OTHER_TAG},
        {"_Static_assert", HAS_ASSERTION},
        {"static_assert", HAS_ASSERTION},
        {"typeof", HAS_ARRAY},
        {"__typeof__", HAS_ARRAY},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (slice_is(word, keywords[i].word))
            return keywords[i].trait;
    return 0;
}

typedef struct {
    Slice parameters; /* of the macro whose body the text is */
    bool is_member;
    unsigned depth;
} Context;

static unsigned read_text(const Meanings *meanings, Slice text, Context context);

static unsigned read_meaning(const Meanings *meanings, const Meaning *meaning, unsigned depth)
{
    Slice text = meaning->text;
    if (!meaning->is_macro)
        return read_text(meanings, text, (Context){.is_member = true, .depth = depth}) & OF_BOUND;
    const char *close =
        text.length && text.start[0] == '(' ? memchr(text.start, ')', text.length) : NULL;
    Slice parameters = {text.start, close ? (size_t)(close - text.start) + 1 : 0};
    return read_text(meanings,
                     (Slice){text.start + parameters.length, text.length - parameters.length},
                     (Context){parameters, false, depth});
}

static unsigned read_word(const Meanings *meanings, Slice word, unsigned depth, bool *known)
{
    unsigned traits = 0;
    for (const Meanings *table = meanings; table; table = table->outer) {
        Meaning *first = g_hash_table_lookup(table->by_name, &word);
        if (first && !first->settled) {
            first->settled = true;
            first->traits = depth < DEEPEST_MACRO ? 0 : ~0U;
            for (const Meaning *each = first; each && depth < DEEPEST_MACRO; each = each->other)
                first->traits |= read_meaning(table, each, depth + 1);
        }
        traits |= first ? first->traits : 0;
        *known |= first != NULL;
    }
    unsigned of_keyword = traits_of_keyword(word);
    *known |= of_keyword != 0;
    return of_keyword ? of_keyword : traits;
}

static bool names_storage(Slice word)
{
    g_autofree char *name = g_strndup(word.start, word.length);
    return name_is_storage(name);
}

/* One declaration or statement of a text. */
typedef struct {
    unsigned traits;
    unsigned of_bound; /* since the last square bracket */
    int brackets, parentheses;
    bool chooses; /* the bound has ?, ! or * */
    bool is_code;
} Segment;

static unsigned end_segment(const Segment *segment, bool is_whole_text)
{
    unsigned traits = segment->traits;
    if (has_all(traits, HAS_OPEN_BOUND | HAS_SIZEOF | HAS_MINUS))
        traits |= HAS_PAD_BOUND;
    if (has_all(traits, HAS_ASSERTION | HAS_SIZEOF | HAS_COMPARISON))
        traits |= HAS_SIZE_ASSERTION;
    if (segment->is_code)
        traits &= ~(unsigned)(HAS_PAD_BOUND | HAS_OPEN_BOUND | HAS_UNKNOWN_BOUND | HAS_ARRAY);
    return is_whole_text || (traits & (HAS_OPEN_BOUND | HAS_ASSERTION))
               ? traits
               : traits & ~(unsigned)OF_OPERANDS;
}

static unsigned read_name(const Meanings *meanings, Slice word, const Context *context,
                          const Segment *segment)
{
    Lexer lexer = lexer_for_fragment(context->parameters);
    for (Token parameter; (parameter = lexer_next(&lexer)).kind != TOKEN_END;)
        if (slice_equal(&parameter.text, &word) ||
            (token_is(parameter, '.') && slice_is(word, "__VA_ARGS__")))
            return segment->brackets > 0 ? HAS_OPEN_BOUND : 0;
    bool known = false;
    unsigned traits = read_word(meanings, word, context->depth, &known);
    bool may_be_macro = looks_like_macro(word) ||
                        (context->is_member && segment->brackets > 0 && segment->parentheses == 0);
    return !known && may_be_macro ? HAS_UNKNOWN : traits;
}

static unsigned read_sign(Token token, Token previous, const Context *context, Segment *segment)
{
    char sign = (char)(token.text.length == 1 ? token.text.start[0] : ' ');
    bool compares =
        sign == '=' && previous.kind == TOKEN_PUNCTUATION && strchr("=!<>", previous.text.start[0]);
    segment->parentheses += (sign == '(') - (sign == ')');
    segment->chooses |= strchr("?!*", sign) != NULL;
    segment->is_code |=
        sign == '=' && segment->brackets == 0 && segment->parentheses == 0 && !compares;
    if (sign == '[' && segment->brackets++ == 0) {
        *segment = (Segment){segment->traits, .brackets = 1, .is_code = segment->is_code};
        return HAS_ARRAY |
               (context->is_member && previous.kind == TOKEN_WORD && names_storage(previous.text)
                    ? HAS_STORAGE_NAME
                    : 0);
    }
    if (sign == ']' && segment->brackets > 0 && --segment->brackets == 0)
        return (has_all(segment->of_bound, HAS_SIZEOF | HAS_MINUS) ? HAS_PAD_BOUND : 0U) |
               (segment->of_bound & HAS_UNKNOWN ? HAS_UNKNOWN_BOUND : 0U) |
               (segment->chooses && (segment->of_bound & HAS_MINUS) ? HAS_ASSERTION : 0U);
    return sign == '-'                              ? HAS_MINUS
           : sign == '{'                            ? HAS_BRACE
           : compares || strchr("<>", sign)         ? HAS_COMPARISON
           : sign == '#' && token_is(previous, '#') ? HAS_UNKNOWN
                                                    : 0;
}

static unsigned read_text(const Meanings *meanings, Slice text, Context context)
{
    unsigned traits = 0;
    Segment segment = {0};
    bool is_whole_text = true;
    bool in_enum = false;
    Lexer lexer = lexer_for_fragment(text);
    for (Token token, previous = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END;
         previous = token) {
        unsigned more =
            token.kind == TOKEN_WORD          ? read_name(meanings, token.text, &context, &segment)
            : token.kind == TOKEN_PUNCTUATION ? read_sign(token, previous, &context, &segment)
                                              : 0;
        segment.is_code |=
            slice_is(token.text, "return") ||
            (slice_is(token.text, "->") && segment.brackets == 0 && !(segment.traits & HAS_SIZEOF));
        in_enum |= slice_is(token.text, "enum");
        if (token_is(previous, '(') &&
            (slice_is(token.text, "error") || slice_is(token.text, "__error__")) &&
            *lexer.at == '(')
            more |= HAS_ASSERTION;
        /* A negative width and a division in an enum assert, as a negative bound does. */
        if ((segment.traits & HAS_BRACE) &&
            (in_enum ? token_is(token, '/')
                     : (segment.traits & HAS_OTHER_TAG) && token_is(token, '-') &&
                           token_is(previous, ':')))
            more |= HAS_ASSERTION;
        if ((segment.traits & HAS_UNION) && (more & HAS_BRACE))
            more |= HAS_UNION_BODY;
        segment.traits |= more;
        segment.of_bound |= more;
        if (token_is(token, ';')) {
            is_whole_text = false;
            traits |= end_segment(&segment, is_whole_text);
            segment = (Segment){0};
            in_enum = false;
        }
    }
    return traits | end_segment(&segment, is_whole_text);
}

unsigned traits_of_word(const Meanings *meanings, Slice word)
{
    bool known = false;
    return read_word(meanings, word, 0, &known);
}

unsigned traits_of(const Meanings *meanings, Slice text, bool is_member)
{
    return read_text(meanings, text, (Context){.is_member = is_member});
}

void meanings_settle(Meanings *meanings)
{
    GHashTableIter each;
    const Slice *name = NULL;
    for (g_hash_table_iter_init(&each, meanings->by_name);
         g_hash_table_iter_next(&each, (void **)&name, NULL);)
        traits_of_word(meanings, *name);
}
