#include "headers/declared_names.h"

bool declaration_has(const Declaration *declaration, Word word)
{
    for (uint64_t i = 0; i < declaration->count; i++)
        if (declaration->words[i] == word)
            return true;
    return false;
}

static bool may_follow_declarator(Word next)
{
    return next == WORD_SEMICOLON || next == WORD_COMMA || next == WORD_ASSIGN ||
           next == WORD_OPEN || next == WORD_CLOSE || next == WORD_OPEN_SQUARE ||
           next == WORD_OPEN_BRACE || next == WORD_COLON || next == WORD_FINAL ||
           word_class(next) == IS_ATTRIBUTE;
}

/* After a name, a round bracket opens either that function's parameters or, if the name is a type,
 * a declarator. No function returns a function or an array, so `type (name)(` is the latter. */
static bool opens_declarator(const Declaration *declaration, const Word *bracket)
{
    const Word *first = declaration->words;
    Word previous = bracket > first ? bracket[-1] : WORD_END;
    if (*bracket != WORD_OPEN || word_class(previous) == IS_ATTRIBUTE || previous == WORD_CLOSE)
        return false;
    bool holds_one_name = bracket + 3 < first + declaration->count && bracket[2] == WORD_CLOSE &&
                          (bracket[3] == WORD_OPEN || bracket[3] == WORD_OPEN_SQUARE);
    return !word_is_plain_name(previous) || first[0] == WORD_TYPEDEF || holds_one_name ||
           bracket[1] == WORD_STAR || bracket[1] == WORD_AMPERSAND || bracket[1] == WORD_AND;
}

/* Inside brackets, only a tag, an enumerator or a declarator in round brackets of its own. */
Words declared_names(const Declaration *declaration)
{
    Words names = {0};
    bool has_enum = declaration_has(declaration, WORD_ENUM);
    const Word *first = declaration->words;
    int depth = 0;
    int plain_depth = 0; /* of the round brackets that hold a declarator, and no parameters */
    bool is_initialiser = false;
    for (const Word *at = first; at + 1 < first + declaration->count; at++) {
        Word previous = at > first ? at[-1] : WORD_END;
        if (word_class(*at) == IS_OPENING) {
            plain_depth += depth++ == plain_depth && opens_declarator(declaration, at);
        } else if (word_class(*at) == IS_CLOSING) {
            plain_depth = MIN(plain_depth, depth - 1);
            depth--;
        } else if (depth == 0 && (*at == WORD_ASSIGN || *at == WORD_COMMA || *at == WORD_GREATER)) {
            is_initialiser = *at == WORD_ASSIGN;
        } else if (word_may_be_name(*at)) {
            bool is_declarator =
                depth == plain_depth && !is_initialiser &&
                (may_follow_declarator(at[1]) || (at[1] == WORD_LESS && first[0] == WORD_TEMPLATE));
            bool is_enumerator =
                has_enum && (previous == WORD_OPEN_BRACE || previous == WORD_COMMA);
            if (is_declarator || is_enumerator ||
                (word_is_tag_keyword(previous) && at[1] == WORD_OPEN_BRACE))
                VECTOR_ADD(&names, *at);
        }
    }
    return names;
}

/* A second declaration in C must agree with the first, but it may add an attribute or the length of
 * an array. A function's attributes lay nothing out, and a typedef can add no length. */
static bool may_add_to_type(const Declaration *declaration)
{
    Head head = {0};
    bool has_attribute = false;
    bool has_bound = false;
    int braces = 0;
    for (const Word *at = declaration->words; at < declaration->words + declaration->count; at++) {
        braces += *at == WORD_OPEN_BRACE;
        has_attribute |= word_class(*at) == IS_ATTRIBUTE ||
                         (*at == WORD_OPEN_SQUARE && head.previous == WORD_OPEN_SQUARE);
        has_bound |= braces == 0 && *at == WORD_OPEN_SQUARE;
        if (braces == 0)
            head_add(&head, *at);
        braces -= *at == WORD_CLOSE_BRACE;
    }
    if (declaration_has(declaration, WORD_TYPEDEF))
        return has_attribute;
    /* A variable may have its length from a typedef. */
    bool is_variable = !declaration_has(declaration, WORD_OPEN_BRACE) || head.assigns;
    return has_bound || (!head.has_parameters && (has_attribute || is_variable));
}

Words redeclared_names(const Declaration *declaration)
{
    /* `struct tag;` says nothing that a definition does not. */
    bool is_forward = declaration->count == 3 && word_is_tag_keyword(declaration->words[0]);
    return !is_forward && may_add_to_type(declaration) ? declared_names(declaration) : (Words){0};
}
