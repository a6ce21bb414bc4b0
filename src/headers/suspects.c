/* A pad or an assertion needs a size in a place that takes a constant, or else a union. The tokens
 * are walked with a frame for each open bracket, which collects what has stood in it since the last
 * semicolon. What a name stands for is in the marks: the parser gives those for sizes, and the
 * typedefs themselves those for arrays and records. In C++ a constant can be made anywhere, so
 * there every size, assertion and union counts. */
#include "headers/suspects.h"

#include "base/limits.h"
#include "headers/declared_names.h"
#include "model/pad.h"

unsigned marks_of(const Marks *marks, Word word)
{
    return word < marks->by_word->len ? marks->by_word->data[word] : 0;
}

bool marks_add(Marks *marks, Word word, unsigned added)
{
    for (guint8 none = 0; marks->by_word->len <= word;)
        g_byte_array_append(marks->by_word, &none, 1);
    bool is_new = (marks->by_word->data[word] & added) != added;
    marks->by_word->data[word] |= (guint8)added;
    return is_new;
}

bool marks_add_names(Marks *marks, GHashTable *names)
{
    bool is_new = false;
    GHashTableIter each;
    const char *name = NULL;
    void *added = NULL;
    for (g_hash_table_iter_init(&each, names);
         g_hash_table_iter_next(&each, (void **)&name, &added);)
        is_new |= marks_add(marks, lexicon_word_of(marks->lexicon, name), GPOINTER_TO_UINT(added));
    return is_new;
}

bool marks_may_make_instance(const Marks *marks, const Declaration *declaration)
{
    for (uint64_t i = 0; i < declaration->count; i++)
        if (marks_of(marks, declaration->words[i]) & MARK_TEMPLATE)
            return true;
    return false;
}

static bool is_record_keyword(Word word)
{
    return word_class(word) == IS_STRUCT || word_class(word) == IS_UNION;
}

bool marks_follow_typedef(Marks *marks, const Declaration *declaration)
{
    Words names = declared_names(declaration);
    bool is_named = false;
    for (uint32_t i = 0; i < names.count; i++)
        is_named |= (marks_of(marks, names.items[i]) & MARK_NAMED) != 0;
    unsigned passed = 0;
    bool is_new = false;
    int braces = 0;
    for (const Word *at = declaration->words; at < declaration->words + declaration->count; at++) {
        braces += (*at == WORD_OPEN_BRACE) - (*at == WORD_CLOSE_BRACE);
        if (braces > 0)
            continue;
        passed |= word_class(*at) == IS_TYPEOF ? MARK_ARRAY | MARK_RECORD
                  : *at == WORD_OPEN_SQUARE    ? MARK_ARRAY
                  : is_record_keyword(*at)     ? MARK_RECORD
                                               : marks_of(marks, *at) & (MARK_ARRAY | MARK_RECORD);
        /* Whoever asks for a typedef asks for what it stands for. */
        if (is_named && word_may_be_name(*at))
            is_new |= marks_add(marks, *at, MARK_NAMED);
    }
    for (uint32_t i = 0; i < names.count && passed; i++)
        is_new |= marks_add(marks, names.items[i], passed);
    g_free(names.items);
    return is_new;
}

typedef enum {
    SEEN_SIZE = 1 << 0,
    SEEN_MINUS = 1 << 1, /* or a division */
    SEEN_COMPARISON = 1 << 2,
    SEEN_ARRAY = 1 << 3,
    SEEN_RECORD = 1 << 4,
    SEEN_STORAGE_NAME = 1 << 5,
    SEEN_CASE = 1 << 6,
    OF_OPERANDS = SEEN_SIZE | SEEN_MINUS | SEEN_COMPARISON,
} Seen;

typedef struct {
    Word opening; /* WORD_END for the declaration itself */
    BlockKind block;
    Head head;
    bool in_code;      /* a function's body, a constructor's initialisers, or any in C */
    bool in_function;  /* the first of those */
    bool is_subscript; /* the square bracket certainly follows an expression */
    unsigned seen;     /* since the last semicolon */
    unsigned members;  /* of a union, all that its members have had */
} Frame;

typedef struct {
    const Marks *marks;
    bool is_cxx;
    Frame *top;
    unsigned suspicion;
    bool has_size, has_bound, has_assertion, has_assertion_in_code, is_constexpr;
} Walk;

static bool has_all(unsigned seen, unsigned wanted)
{
    return (seen & wanted) == wanted;
}

static void suspect_if(Walk *walk, bool is_suspect)
{
    if (is_suspect)
        walk->suspicion |= SUSPECT | (walk->top->in_code ? SUSPECT_IN_CODE : 0U);
}

static bool is_record(const Frame *frame)
{
    return frame->opening == WORD_OPEN_BRACE &&
           (frame->block == BLOCK_STRUCT || frame->block == BLOCK_UNION);
}

static bool is_code(const Walk *walk, const Frame *frame)
{
    return frame->in_code || (walk->is_cxx ? frame->head.initialises
                                           : frame->head.assigns && frame->block != BLOCK_ENUM);
}

static void end_statement(Walk *walk)
{
    Frame *frame = walk->top;
    /* A bit-field's width may assert. In C it may have its size from a const variable. */
    suspect_if(walk, is_record(frame) &&
                         has_all(frame->seen, SEEN_COMPARISON | (walk->is_cxx ? SEEN_SIZE : 0U)));
    if (frame->opening == WORD_OPEN_BRACE && frame->block == BLOCK_ENUM)
        suspect_if(walk, (frame->seen & SEEN_SIZE) != 0);
    frame->members |= frame->seen;
    frame->seen = 0;
    frame->head = (Head){0};
}

/* Whether the name after this word cannot be a type or a declarator. */
static bool starts_operand(Word word)
{
    return word == WORD_ARROW || word == WORD_DOT || word == WORD_SEMICOLON ||
           word == WORD_OPEN_BRACE || word == WORD_ASSIGN || word == WORD_AMPERSAND ||
           word_class(word) == IS_COMPARISON;
}

/* Whether this arrow ends `(T *)0)->` or `(T *)(0))->`, which is offsetof by hand. */
static bool follows_null(const Word *at, const Word *first)
{
    const Word *operand = at - 1;
    while (operand > first && *operand == WORD_CLOSE)
        operand--;
    const Word *cast_end = operand - (operand > first);
    while (cast_end > first && *cast_end == WORD_OPEN)
        cast_end--;
    return operand < at - 1 && *cast_end == WORD_CLOSE && !word_is_name(*operand);
}

static void open_frame(Walk *walk, const Word *at, const Word *first)
{
    Frame *outer = walk->top;
    BlockKind block = *at == WORD_OPEN_BRACE ? head_block(&outer->head) : BLOCK_CODE;
    /* A record may be defined anywhere, also in an initialiser. */
    bool follows_tag = (block != BLOCK_CODE && block != BLOCK_INITIALISER) ||
                       (at > first && word_is_tag_keyword(at[-1])) ||
                       (at - first > 1 && word_is_tag_keyword(at[-2]) && word_is_name(at[-1]));
    if (*at == WORD_OPEN_BRACE && follows_tag)
        block = outer->head.tag;
    Word before = at - first > 1 ? at[-2] : WORD_END;
    bool in_function = outer->in_function || (*at == WORD_OPEN_BRACE && block == BLOCK_CODE);
    *++walk->top = (Frame){
        *at,
        block,
        .in_code =
            in_function || (is_code(walk, outer) && !(*at == WORD_OPEN_BRACE && follows_tag)),
        .in_function = in_function,
        .is_subscript = starts_operand(before) && word_is_name(at[-1]),
    };
    if (*at != WORD_OPEN_BRACE)
        head_add(&outer->head, *at);
}

static void close_bound(Walk *walk, const Frame *bound)
{
    bool has_size = (bound->seen & SEEN_SIZE) != 0;
    bool may_be_negative = (bound->seen & (SEEN_MINUS | SEEN_COMPARISON)) != 0;
    walk->has_bound = true;
    if (bound->in_code && has_size && may_be_negative && !bound->is_subscript)
        walk->suspicion |= SUSPECT | SUSPECT_IN_CODE;
    if (!bound->in_code)
        suspect_if(walk, (has_size && may_be_negative) ||
                             (is_record(walk->top) && (bound->seen & SEEN_MINUS)));
    walk->top->seen |= SEEN_ARRAY;
}

static void close_frame(Walk *walk, Word closing)
{
    if (walk->top->opening == WORD_OPEN_BRACE)
        end_statement(walk);
    const Frame *inner = walk->top--;
    Frame *outer = walk->top;
    if (inner->opening != WORD_OPEN_BRACE) {
        head_add(&outer->head, closing);
        outer->seen |=
            inner->seen & (inner->opening == WORD_OPEN
                               ? OF_OPERANDS | SEEN_ARRAY | SEEN_STORAGE_NAME | SEEN_RECORD
                               : 0U);
    }
    if (inner->opening == WORD_OPEN_SQUARE)
        close_bound(walk, inner);
    bool may_be_pad =
        (inner->members & SEEN_ARRAY) && (inner->members & (SEEN_RECORD | SEEN_STORAGE_NAME));
    if (is_record(inner) && inner->block == BLOCK_UNION && !inner->in_code)
        suspect_if(walk, may_be_pad);
    if (inner->opening == WORD_OPEN_BRACE && inner->block == BLOCK_CODE)
        end_statement(walk);
}

/* `struct tag *` is no record, and neither is a typedef's name before a star. */
static bool is_pointed_to(const Word *at, const Word *end)
{
    for (at += 1 + is_record_keyword(*at); at < end && (*at == WORD_CONST || *at == WORD_VOLATILE);)
        at++;
    bool has_more_names = false;
    for (const Word *rest = at; rest < end && *rest != WORD_SEMICOLON && !has_more_names; rest++)
        has_more_names = *rest == WORD_COMMA || *rest == WORD_OPEN_BRACE;
    return at < end && *at == WORD_STAR && !has_more_names;
}

static unsigned seen_in_union(const Walk *walk, const Word *at, const Word *end)
{
    unsigned marks = marks_of(walk->marks, *at);
    if (word_class(*at) == IS_TYPEOF)
        return SEEN_ARRAY | SEEN_RECORD;
    unsigned seen = marks & MARK_ARRAY ? SEEN_ARRAY : 0U;
    if ((is_record_keyword(*at) || (marks & MARK_RECORD)) && !is_pointed_to(at, end))
        seen |= SEEN_RECORD;
    if (word_is_plain_name(*at) &&
        name_is_storage(lexicon_spelling(walk->marks->lexicon, *at).start))
        seen |= SEEN_STORAGE_NAME;
    return seen;
}

static bool is_in_union(const Walk *walk)
{
    const Frame *frame = walk->top;
    while (frame->opening == WORD_OPEN)
        frame--;
    return is_record(frame) && frame->block == BLOCK_UNION && !frame->in_code;
}

static void add_word(Walk *walk, const Word *at, const Word *first, const Word *end)
{
    Frame *frame = walk->top;
    WordClass class =
        *at == WORD_ARROW && at > first && follows_null(at, first) ? IS_SIZE : word_class(*at);
    unsigned marks = marks_of(walk->marks, *at);
    /* A name hides what else its value was computed with. */
    unsigned seen = marks & MARK_SIZED                       ? OF_OPERANDS
                    : class == IS_SIZE                       ? SEEN_SIZE
                    : class == IS_COMPARISON                 ? SEEN_COMPARISON
                    : *at == WORD_MINUS || *at == WORD_SLASH ? SEEN_MINUS
                    : *at == WORD_CASE                       ? SEEN_CASE
                                                             : 0U;
    /* Two labels with one value assert too. */
    if (*at == WORD_COLON && (frame->seen & SEEN_CASE)) {
        suspect_if(walk, (frame->seen & SEEN_SIZE) != 0);
        frame->seen = 0;
    }
    frame->seen |=
        seen | (word_is_name(*at) && is_in_union(walk) ? seen_in_union(walk, at, end) : 0U);
    head_add(&frame->head, *at);
    walk->has_size |= (seen & SEEN_SIZE) != 0;
    walk->is_constexpr |= class == IS_CONSTEXPR;
    walk->has_assertion |= class == IS_ASSERTION;
    walk->has_assertion_in_code |= class == IS_ASSERTION && frame->in_code;
    suspect_if(walk, (marks & MARK_SIZED) && !is_code(walk, frame));
    suspect_if(walk,
               walk->is_cxx && ((seen & SEEN_SIZE) || class == IS_ASSERTION || class == IS_UNION));
}

static bool declares_named_type(const Marks *marks, const Declaration *declaration)
{
    bool is_mentioned = false;
    for (uint64_t i = 0; i < declaration->count && !is_mentioned; i++)
        is_mentioned = (marks_of(marks, declaration->words[i]) & MARK_NAMED) != 0;
    Words names = is_mentioned ? declared_names(declaration) : (Words){0};
    bool is_declared = false;
    for (uint32_t i = 0; i < names.count; i++)
        is_declared |= (marks_of(marks, names.items[i]) & MARK_NAMED) != 0;
    g_free(names.items);
    return is_declared;
}

bool may_be_template(const Declaration *declaration)
{
    const Word *words = declaration->words;
    for (uint64_t i = 0; i < declaration->count; i++)
        if (words[i] == WORD_TEMPLATE || words[i] == WORD_AUTO ||
            (i > 0 && words[i] == WORD_LESS && words[i - 1] == WORD_CLOSE_SQUARE))
            return true;
    return false;
}

unsigned suspicion_of(const Marks *marks, const Declaration *declaration, bool is_cxx)
{
    if (declaration_is_gap(declaration))
        return SUSPECT | SUSPECT_IN_CODE | SUSPECT_AT_END | SUSPECT_UNREAD;
    Frame frames[LIMIT_NESTING];
    frames[0] = (Frame){.opening = WORD_END};
    Walk walk = {marks, is_cxx, frames,
                 .suspicion = declares_named_type(marks, declaration) ? SUSPECT : 0};
    const Word *end = declaration->words + declaration->count;
    for (const Word *at = declaration->words; at < end; at++) {
        WordClass class = word_class(*at);
        if (class == IS_OPENING && walk.top == &frames[LIMIT_NESTING - 1])
            return SUSPECT | SUSPECT_IN_CODE;
        if (class == IS_OPENING)
            open_frame(&walk, at, declaration->words);
        else if (class == IS_CLOSING && walk.top > frames)
            close_frame(&walk, *at);
        else if (*at == WORD_SEMICOLON)
            end_statement(&walk);
        else
            add_word(&walk, at, declaration->words, end);
    }
    /* gcc folds a const variable, whose size need not show here. */
    if (walk.has_assertion || (walk.has_size && walk.is_constexpr))
        walk.suspicion |= SUSPECT | (walk.has_assertion_in_code ? SUSPECT_IN_CODE : 0U);
    /* Any later code may make an instance. */
    if (is_cxx && walk.suspicion && may_be_template(declaration))
        walk.suspicion |= SUSPECT_IN_CODE | SUSPECT_AT_END;
    /* A size may become a length as a template's argument. */
    bool has_length = walk.has_bound || (is_cxx && declaration_has(declaration, WORD_LESS));
    if (walk.suspicion && walk.has_size && (walk.has_assertion || has_length))
        walk.suspicion |= SUSPECT_REFUSABLE;
    return walk.suspicion;
}
