#include "preprocess/declaration.h"

bool declaration_is_gap(const Declaration *declaration)
{
    return declaration->words[0] == WORD_GAP;
}

static void add_outside_brackets(Head *head, Word word)
{
    WordClass class = word_class(word);
    bool is_operator = head->previous == WORD_OPERATOR;
    if (word == WORD_LESS && !is_operator)
        head->angles += head->previous == WORD_TEMPLATE || head->angles > 0 ||
                        (head->tag != BLOCK_CODE && !head->has_parameters && !head->assigns);
    else if (word == WORD_GREATER || word == WORD_SHIFT_RIGHT)
        head->angles -= MIN(head->angles, word == WORD_GREATER ? 1U : 2U);
    if (head->angles > 0)
        return;
    head->assigns |= word == WORD_ASSIGN && !is_operator;
    head->initialises |= word == WORD_COLON && head->has_parameters;
    /* After another, `class` belongs to `enum class`, or is a tag in C. */
    if (word_is_tag_keyword(word) && !word_is_tag_keyword(head->previous) && !head->initialises) {
        head->tag = class == IS_ENUM ? BLOCK_ENUM : class == IS_UNION ? BLOCK_UNION : BLOCK_STRUCT;
        head->has_parameters = false;
    }
}

void head_add(Head *head, Word word)
{
    WordClass before = word_class(head->previous);
    if (word == WORD_OPEN || word == WORD_OPEN_SQUARE) {
        if (head->brackets++ == 0)
            head->in_parameters = word == WORD_OPEN && head->angles == 0 &&
                                  before != IS_ATTRIBUTE && before != IS_TYPEOF;
    } else if (head->brackets == 0) {
        add_outside_brackets(head, word);
    } else if (word == WORD_CLOSE || word == WORD_CLOSE_SQUARE) {
        head->has_parameters |= --head->brackets == 0 && head->in_parameters;
    }
    head->previous = word;
}

BlockKind head_block(const Head *head)
{
    return head->assigns ? BLOCK_INITIALISER : head->has_parameters ? BLOCK_CODE : head->tag;
}

static Split open_brace(Splitter *splitter)
{
    const Words *words = &splitter->words;
    if (words->count == 3 && words->items[0] == WORD_EXTERN && !word_is_name(words->items[1]))
        return SPLIT_LINKAGE;
    /* In C it is a name like any other. */
    bool names_namespace = words->items[0] == WORD_NAMESPACE ||
                           (words->count > 2 && words->items[1] == WORD_NAMESPACE);
    const Head *head = &splitter->head;
    if (names_namespace && head_block(head) == BLOCK_CODE && !head->has_parameters)
        return SPLIT_NAMESPACE;
    splitter->ends_with_brace =
        head->brackets == 0 && head->angles == 0 && head_block(head) == BLOCK_CODE;
    splitter->braces = 1;
    return SPLIT_NOTHING;
}

static Split end_declaration(Splitter *splitter)
{
    Words *words = &splitter->words;
    if (splitter->may_be_in_template)
        VECTOR_ADD(words, WORD_TEMPLATE);
    splitter->may_be_in_template =
        splitter->ends_with_brace && (splitter->may_be_in_template || splitter->has_template_head);
    return SPLIT_DECLARATION;
}

Split splitter_add(Splitter *splitter, Word word)
{
    VECTOR_ADD(&splitter->words, word);
    if (splitter->braces > 0) {
        splitter->braces += word == WORD_OPEN_BRACE;
        splitter->braces -= word == WORD_CLOSE_BRACE;
        return splitter->braces == 0 && splitter->ends_with_brace ? end_declaration(splitter)
                                                                  : SPLIT_NOTHING;
    }
    if (word == WORD_OPEN_BRACE)
        return open_brace(splitter);
    if (word == WORD_CLOSE_BRACE)
        return SPLIT_SCOPE_END;
    splitter->has_template_head |=
        word == WORD_AUTO || (word == WORD_TEMPLATE && splitter->words.count == 1);
    head_add(&splitter->head, word);
    return word == WORD_SEMICOLON ? end_declaration(splitter) : SPLIT_NOTHING;
}

void splitter_restart(Splitter *splitter)
{
    *splitter = (Splitter){.words = {splitter->words.items, 0, splitter->words.room},
                           .may_be_in_template = splitter->may_be_in_template};
}
