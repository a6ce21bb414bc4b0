#include "preprocess/condition.h"

#include "base/limits.h"

#include <string.h>

typedef struct {
    uint64_t bits;
    bool is_unsigned;
} Value;

typedef struct {
    Expander *expander;
    const ConditionOracle *oracle;
    Word word; /* the next one */
    unsigned depth;
    bool has_failed;
} Evaluation;

static Value truth(bool holds)
{
    return (Value){holds, false};
}

static Value refuse(Evaluation *it)
{
    it->has_failed = true;
    it->word = WORD_END;
    return truth(false);
}

/* C++ has words for some operators. */
static Word as_operator(const Evaluation *it, Word word)
{
    static const struct {
        const char *spelling;
        Word sign;
    } spellings[] = {{"and", WORD_AND},          {"or", WORD_OR},      {"not", WORD_NOT},
                     {"bitand", WORD_AMPERSAND}, {"bitor", WORD_BAR},  {"xor", WORD_CARET},
                     {"not_eq", WORD_UNEQUAL},   {"compl", WORD_TILDE}};
    for (size_t i = 0; word_is_name(word) && i < G_N_ELEMENTS(spellings); i++)
        if (slice_is(lexicon_spelling(it->expander->lexicon, word), spellings[i].spelling) &&
            macro_table_get(it->expander->macros, WORD_CPLUSPLUS))
            return spellings[i].sign;
    return word;
}

static void advance(Evaluation *it)
{
    it->word = it->has_failed ? WORD_END : as_operator(it, expander_next(it->expander).word);
}

HeaderName header_name_read(Expander *expander)
{
    bool is_written = expander_peek(expander) == WORD_LESS;
    PpToken token = expander_next(expander);
    Slice first = lexicon_spelling(expander->lexicon, token.word);
    if (first.length > 1 && first.start[0] == '"')
        return (HeaderName){
            lexicon_word(expander->lexicon, (Slice){first.start + 1, first.length - 2}), true};
    if (token.word != WORD_LESS)
        return (HeaderName){WORD_END, false};
    g_autoptr(GString) name = g_string_new("");
    for (;;) {
        token = is_written ? expander_next_unexpanded(expander) : expander_next(expander);
        if (token.word == WORD_GREATER || token.word == WORD_END)
            break;
        g_string_append(name, token.is_spaced && name->len > 0 ? " " : "");
        g_string_append(name, lexicon_spelling(expander->lexicon, token.word).start);
    }
    return (HeaderName){
        token.word == WORD_END ? WORD_END : lexicon_word_of(expander->lexicon, name->str), false};
}

static Value read_defined(Evaluation *it)
{
    Word name = expander_next_unexpanded(it->expander).word;
    bool has_brackets = name == WORD_OPEN;
    if (has_brackets)
        name = expander_next_unexpanded(it->expander).word;
    if (!word_is_name(name) ||
        (has_brackets && expander_next_unexpanded(it->expander).word != WORD_CLOSE))
        return refuse(it);
    return truth(macro_table_get(it->expander->macros, name) != NULL);
}

static Value read_has_include(Evaluation *it, bool counts)
{
    bool opens = expander_next(it->expander).word == WORD_OPEN;
    HeaderName header = header_name_read(it->expander);
    if (!opens || header.name == WORD_END || expander_next(it->expander).word != WORD_CLOSE)
        return refuse(it);
    return truth(counts && it->oracle->has_include(it->oracle->context, header,
                                                   it->word == WORD_HAS_INCLUDE_NEXT));
}

static Value read_question(Evaluation *it, bool counts)
{
    const Lexicon *lexicon = it->expander->lexicon;
    g_autoptr(GString) question = g_string_new(lexicon_spelling(lexicon, it->word).start);
    for (int depth = 0;;) {
        Word word = expander_next(it->expander).word;
        if (word == WORD_END || (depth == 0 && word != WORD_OPEN))
            return refuse(it);
        g_string_append(question, lexicon_spelling(lexicon, word).start);
        depth += (word == WORD_OPEN) - (word == WORD_CLOSE);
        if (depth == 0)
            break;
    }
    int64_t value = 0;
    if (counts && !it->oracle->answer(it->oracle->context, question->str, &value))
        return refuse(it);
    return (Value){(uint64_t)value, false};
}

static Value read_name(Evaluation *it, bool counts)
{
    MacroTable *macros = it->expander->macros;
    if (it->word == WORD_DEFINED)
        return read_defined(it);
    const Macro *macro = macro_table_get(macros, it->word);
    if (macro && macro->kind == MACRO_OPERATOR)
        return it->word == WORD_HAS_INCLUDE || it->word == WORD_HAS_INCLUDE_NEXT
                   ? read_has_include(it, counts)
                   : read_question(it, counts);
    /* In C it depends on the standard. */
    if (it->word == WORD_TRUE && counts && !macro_table_get(macros, WORD_CPLUSPLUS))
        return refuse(it);
    return truth(it->word == WORD_TRUE);
}

static Value read_number(Evaluation *it, const char *spelling)
{
    g_autoptr(GString) digits = g_string_new(spelling);
    g_string_replace(digits, "'", "", 0);
    bool is_binary = g_ascii_strncasecmp(digits->str, "0b", 2) == 0;
    char *suffix = NULL;
    uint64_t bits = g_ascii_strtoull(digits->str + (is_binary ? 2 : 0), &suffix, is_binary ? 2 : 0);
    if (suffix[strspn(suffix, "uUlLzZ")])
        return refuse(it);
    return (Value){bits, strpbrk(suffix, "uU") || bits > INT64_MAX};
}

/* A wide character, one above 127, and several in one literal are left to the parser. */
static Value read_character(Evaluation *it, Slice spelling)
{
    const char *quote = strchr(spelling.start, '\'');
    g_autofree char *inner = g_strndup(quote + 1, MAX(strlen(quote), 2) - 2);
    bool is_null = g_str_equal(inner, "\\0");
    g_autofree char *text =
        strchr(inner, '\\') && !text_matches(inner, "^\\\\([0-7]+|[bfnrtv\\\\\"'])$")
            ? g_strdup("")
            : g_strcompress(inner);
    if (quote != spelling.start ||
        (!is_null && (strlen(text) != 1 || (unsigned char)text[0] > 127)))
        return refuse(it);
    return (Value){(uint64_t)text[0],
                   macro_table_get(it->expander->macros, WORD_CHAR_UNSIGNED) != NULL};
}

static Value read_literal(Evaluation *it)
{
    Slice spelling = lexicon_spelling(it->expander->lexicon, it->word);
    return g_ascii_isdigit(spelling.start[0])      ? read_number(it, spelling.start)
           : g_str_has_suffix(spelling.start, "'") ? read_character(it, spelling)
                                                   : refuse(it);
}

static Value read_expression(Evaluation *it, int precedence, bool counts);

enum {
    LOWEST = 1,
    OF_CHOICE = 2,
    OF_PREFIX = 13
};

static Value read_operand(Evaluation *it, bool counts)
{
    Word word = it->word;
    if (word == WORD_NOT || word == WORD_MINUS || word == WORD_PLUS || word == WORD_TILDE) {
        advance(it);
        Value value = read_expression(it, OF_PREFIX, counts);
        value.bits = word == WORD_MINUS   ? -value.bits
                     : word == WORD_TILDE ? ~value.bits
                                          : value.bits;
        return word == WORD_NOT ? truth(value.bits == 0) : value;
    }
    Value value = {0};
    if (word == WORD_OPEN) {
        advance(it);
        value = read_expression(it, LOWEST, counts);
        value = it->word == WORD_CLOSE ? value : refuse(it);
    } else {
        value = word_is_name(word) ? read_name(it, counts) : read_literal(it);
    }
    advance(it);
    return value;
}

static int precedence_of(Word word)
{
    static const uint8_t levels[] = {[WORD_COMMA] = LOWEST,   [WORD_QUESTION] = OF_CHOICE,
                                     [WORD_OR] = 3,           [WORD_AND] = 4,
                                     [WORD_BAR] = 5,          [WORD_CARET] = 6,
                                     [WORD_AMPERSAND] = 7,    [WORD_EQUAL] = 8,
                                     [WORD_UNEQUAL] = 8,      [WORD_LESS] = 9,
                                     [WORD_GREATER] = 9,      [WORD_AT_MOST] = 9,
                                     [WORD_AT_LEAST] = 9,     [WORD_SHIFT_LEFT] = 10,
                                     [WORD_SHIFT_RIGHT] = 10, [WORD_PLUS] = 11,
                                     [WORD_MINUS] = 11,       [WORD_STAR] = 12,
                                     [WORD_SLASH] = 12,       [WORD_PERCENT] = 12};
    return word < sizeof levels ? levels[word] : 0;
}

static uint64_t divide(Word sign, Value a, Value b)
{
    if (a.is_unsigned || b.is_unsigned)
        return sign == WORD_SLASH ? a.bits / b.bits : a.bits % b.bits;
    if ((int64_t)b.bits == -1)
        return sign == WORD_SLASH ? -a.bits : 0;
    return (uint64_t)(sign == WORD_SLASH ? (int64_t)a.bits / (int64_t)b.bits
                                         : (int64_t)a.bits % (int64_t)b.bits);
}

static Value shift(Word sign, Value a, uint64_t places)
{
    bool is_negative = !a.is_unsigned && (int64_t)a.bits < 0;
    a.bits = sign == WORD_SHIFT_LEFT ? a.bits << places
             : is_negative           ? ~(~a.bits >> places)
                                     : a.bits >> places;
    return a;
}

static Value apply(Evaluation *it, Word sign, Value a, Value b, bool counts)
{
    bool is_unsigned = a.is_unsigned || b.is_unsigned;
    bool is_less = is_unsigned ? a.bits < b.bits : (int64_t)a.bits < (int64_t)b.bits;
    Value unknown = {0, is_unsigned};
    switch (sign) {
    case WORD_OR:
        return truth(a.bits || b.bits);
    case WORD_AND:
        return truth(a.bits && b.bits);
    case WORD_EQUAL:
    case WORD_UNEQUAL:
        return truth((a.bits == b.bits) == (sign == WORD_EQUAL));
    case WORD_LESS:
    case WORD_AT_LEAST:
        return truth(is_less == (sign == WORD_LESS));
    case WORD_AT_MOST:
    case WORD_GREATER:
        return truth((is_less || a.bits == b.bits) == (sign == WORD_AT_MOST));
    case WORD_BAR:
        return (Value){a.bits | b.bits, is_unsigned};
    case WORD_CARET:
        return (Value){a.bits ^ b.bits, is_unsigned};
    case WORD_AMPERSAND:
        return (Value){a.bits & b.bits, is_unsigned};
    case WORD_PLUS:
        return (Value){a.bits + b.bits, is_unsigned};
    case WORD_MINUS:
        return (Value){a.bits - b.bits, is_unsigned};
    case WORD_STAR:
        return (Value){a.bits * b.bits, is_unsigned};
    case WORD_SHIFT_LEFT:
    case WORD_SHIFT_RIGHT:
        return b.bits < 64 ? shift(sign, a, b.bits) : counts ? refuse(it) : unknown;
    case WORD_SLASH:
    case WORD_PERCENT:
        return b.bits ? (Value){divide(sign, a, b), is_unsigned} : counts ? refuse(it) : unknown;
    default:
        return b;
    }
}

static Value read_choice(Evaluation *it, Value test, bool counts)
{
    Value first = read_expression(it, LOWEST, counts && test.bits);
    if (it->word != WORD_COLON)
        return refuse(it);
    advance(it);
    Value second = read_expression(it, OF_CHOICE, counts && !test.bits);
    return (Value){test.bits ? first.bits : second.bits, first.is_unsigned || second.is_unsigned};
}

/* Reads the operators that bind at least so tightly. Nothing is asked for a part that does not
 * count, and it may divide by zero. */
static Value read_expression(Evaluation *it, int precedence, bool counts)
{
    Value value = ++it->depth > LIMIT_NESTING ? refuse(it) : read_operand(it, counts);
    while (precedence_of(it->word) >= precedence) {
        Word sign = it->word;
        advance(it);
        bool is_decided = (sign == WORD_OR && value.bits) || (sign == WORD_AND && !value.bits);
        value = sign == WORD_QUESTION
                    ? read_choice(it, value, counts)
                    : apply(it, sign, value,
                            read_expression(it, precedence_of(sign) + 1, counts && !is_decided),
                            counts);
    }
    it->depth--;
    return value;
}

bool condition_holds(Expander *expander, const ConditionOracle *oracle, const PpToken *tokens,
                     uint32_t count)
{
    Evaluation evaluation = {expander, oracle, .has_failed = false};
    expander_begin_list(expander, tokens, count);
    advance(&evaluation);
    Value value = read_expression(&evaluation, LOWEST, true);
    expander_end_list(expander);
    bool is_valid = !evaluation.has_failed && evaluation.word == WORD_END;
    expander->is_confused |= !is_valid;
    return is_valid && value.bits != 0;
}
