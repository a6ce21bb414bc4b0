/* What a stretch does depends only on the macros that it looks at. So it is kept with their values,
 * and any later unit in which they are the same takes over its result without reading a token: a
 * unit of another command, target or configuration too. The open scopes and the packing are kept in
 * the macro table for that reason. */
#include "preprocess/stretch.h"

#include "preprocess/pragmas.h"

#include <stdatomic.h>
#include <string.h>

/* Past this many results for one place, a search of them costs more than it saves. */
enum {
    MOST_KEPT = 96
};

struct StretchReader {
    Lexicon *lexicon;
    MacroTable macros;
    Expander expander;
    const ConditionOracle *outer;
    ConditionOracle oracle;
    Splitter splitter;
    uint32_t first_line; /* of the open declaration in this stretch; 0 before its first word */
    VECTOR(Occurrence *) unfinished; /* its parts in earlier stretches */

    const LexedFile *file;
    const Line *line; /* the directive after the text that is being read */
    VECTOR(Occurrence) occurrences;
    Stretch made;
    bool can_be_kept;
};

static const Declaration *declaration_of(StretchReader *reader, const Word *words, uint32_t count)
{
    MacroTable *macros = &reader->macros;
    size_t bytes = sizeof(Declaration) + count * sizeof *words;
    g_autofree Declaration *declaration = g_malloc(bytes);
    const Macro *scope = macro_table_get(macros, WORD_SCOPE);
    while (scope && scope->count == 0)
        scope = scope->below;
    *declaration = (Declaration){scope, macro_table_get(macros, WORD_PACKING),
                                 macro_table_get(macros, WORD_HISTORY), count};
    memcpy(declaration->words, words, count * sizeof *words);
    return lexicon_share(reader->lexicon, declaration, bytes);
}

static void end_declaration(StretchReader *reader)
{
    const Words *words = &reader->splitter.words;
    const Declaration *declaration = declaration_of(reader, words->items, words->count);
    VECTOR_ADD(&reader->occurrences,
               (Occurrence){declaration, shared_number(declaration), reader->first_line,
                            reader->expander.line, false});
    while (reader->unfinished.count > 0) {
        Occurrence *part = reader->unfinished.items[--reader->unfinished.count];
        part->declaration = declaration;
        part->number = shared_number(declaration);
    }
}

static void change_scope(StretchReader *reader, Split split)
{
    const Macro *scope = macro_table_get(&reader->macros, WORD_SCOPE);
    const Words *words = &reader->splitter.words;
    uint32_t count = split == SPLIT_NAMESPACE ? words->count : 0;
    g_autofree PpToken *name = g_new0(PpToken, count);
    for (uint32_t i = 0; i < count; i++)
        name[i].word = words->items[i];
    if (split == SPLIT_SCOPE_END)
        scope = scope ? scope->below : NULL;
    else
        scope = macro_new(reader->lexicon, &(Macro){scope, .kind = MACRO_STATE}, name, count);
    macro_table_set(&reader->macros, WORD_SCOPE, scope);
}

static void add_word(StretchReader *reader, Word word)
{
    if (reader->first_line == 0)
        reader->first_line = reader->expander.use_line;
    Split split = splitter_add(&reader->splitter, word);
    if (split == SPLIT_NOTHING)
        return;
    bool has_leftover = split == SPLIT_SCOPE_END && reader->splitter.words.count > 1;
    /* Its first opening makes a namespace inline, even if that holds nothing. */
    bool is_inline = split == SPLIT_NAMESPACE && reader->splitter.words.items[0] != WORD_NAMESPACE;
    if (split == SPLIT_DECLARATION || is_inline || has_leftover || reader->unfinished.count > 0)
        end_declaration(reader);
    if (split != SPLIT_DECLARATION)
        change_scope(reader, split);
    splitter_restart(&reader->splitter);
    reader->first_line = 0;
}

static void add_gap(StretchReader *reader, uint32_t line, Word about)
{
    const Declaration *gap = declaration_of(reader, (Word[]){WORD_GAP, about}, 2);
    VECTOR_ADD(&reader->occurrences, (Occurrence){gap, shared_number(gap), line, line, false});
    reader->made.has_gap = true;
}

/* Nothing says what the parser makes of such a place, so the macros that were asked for are all
 * that two units can be told apart by. */
static void note_confusion(StretchReader *reader, uint32_t line)
{
    const Line *at = reader->line;
    const Bindings *asked = &reader->macros.defined;
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, "<%u %u", line, at->end);
    for (uint32_t i = 0; i < asked->count; i++)
        g_string_append_printf(text, " %u=%u", asked->items[i].name,
                               shared_number(asked->items[i].macro));
    PpToken about = {.word = lexicon_word_of(reader->lexicon, text->str)};
    history_add(reader->lexicon, &reader->macros, &about, 1);
    add_gap(reader, line, about.word);
    reader->expander.is_confused = false;
}

static void obey_pragma(StretchReader *reader, const PpToken *tokens, uint32_t count)
{
    const Macro *packing = macro_table_get(&reader->macros, WORD_PACKING);
    PragmaEffect effect = pragma_obey(&reader->expander, tokens, count);
    reader->made.is_once |= effect == PRAGMA_ONCE;
    Words *open = &reader->splitter.words;
    if (effect != PRAGMA_LAYOUT || open->count == 0)
        return;
    reader->made.packs_inside = true;
    /* A declaration is known by the packing at its end, so the one before is noted in its place. */
    g_autofree char *mark =
        g_strdup_printf("<packing %u>", packing ? shared_number(packing) + 1 : 0);
    VECTOR_ADD(open, lexicon_word_of(reader->lexicon, mark));
}

static void obey_pragma_operator(StretchReader *reader)
{
    Expander *expander = &reader->expander;
    bool opens = expander_next(expander).word == WORD_OPEN;
    const char *quote =
        strchr(lexicon_spelling(reader->lexicon, expander_next(expander).word).start, '"');
    if (!opens || !quote || strlen(quote) < 2 || expander_next(expander).word != WORD_CLOSE) {
        expander->is_confused = true;
        return;
    }
    g_autoptr(GString) text = g_string_new("");
    for (const char *at = quote + 1; at[1]; at++)
        g_string_append_c(text, *at == '\\' && at[2] && strchr("\\\"", at[1]) ? *++at : *at);
    PpTokens tokens = tokens_of_text(reader->lexicon, (Slice){text->str, text->len});
    VECTOR_ADD(&tokens, (PpToken){.word = WORD_END});
    macro_table_reserve(&reader->macros, lexicon_name_count(reader->lexicon));
    obey_pragma(reader, tokens.items, tokens.count - 1);
    g_free(tokens.items);
}

static bool branch_holds(StretchReader *reader, const Line *line)
{
    const PpToken *operands = reader->file->tokens + line->operands;
    uint32_t count = line->end - line->operands;
    reader->expander.line = line->number;
    if (line->kind == LINE_IF)
        return condition_holds(&reader->expander, &reader->oracle, operands, count);
    if (line->kind != LINE_IFDEF && line->kind != LINE_IFNDEF)
        return true;
    bool has_name = count > 0 && word_is_name(operands->word);
    reader->expander.is_confused |= !has_name;
    return has_name &&
           (macro_table_get(&reader->macros, operands->word) != NULL) == (line->kind == LINE_IFDEF);
}

static void enter_text_of(StretchReader *reader, const Line *line)
{
    reader->line = line;
    reader->expander.at = reader->file->tokens + line->text;
    reader->expander.end = reader->file->tokens + line->operands;
}

/* After a line that was not understood, the compiler may never come to this one. */
static void refuse(StretchReader *reader)
{
    reader->made.is_refused |= !reader->made.has_gap && !reader->expander.is_confused;
    reader->expander.is_confused = true;
}

/* Obeys the directive, and goes to the live text after it. False at the end of the stretch. */
static bool go_on(void *context)
{
    StretchReader *reader = context;
    const Line *line = reader->line;
    const PpToken *operands = reader->file->tokens + line->operands;
    reader->expander.made = 0;
    reader->expander.steps++;
    if (line->kind == LINE_END || line_includes(line) || reader->expander.is_over_limit)
        return false;
    if (line->continues)
        line = &reader->file->lines[line->endif];
    else if (line->kind == LINE_DEFINE || line->kind == LINE_UNDEF)
        macro_table_set(&reader->macros, operands->word, line->macro);
    else if (line->kind == LINE_PRAGMA)
        obey_pragma(reader, operands, line->end - line->operands);
    else if (line->kind == LINE_FAULT)
        refuse(reader);
    else
        while (!branch_holds(reader, line)) {
            if (reader->expander.is_confused)
                note_confusion(reader, line->number);
            line = &reader->file->lines[line->next_branch];
        }
    if (reader->expander.is_confused)
        note_confusion(reader, line->number);
    enter_text_of(reader, line + 1);
    return true;
}

static void read_text(StretchReader *reader)
{
    Expander *expander = &reader->expander;
    for (Word word; (word = expander_next(expander).word) != WORD_END; expander->steps++) {
        if (word == WORD_PRAGMA)
            obey_pragma_operator(reader);
        else if (word == WORD_GAP)
            expander->is_confused = true;
        else
            add_word(reader, word);
    }
    if (expander->is_confused)
        note_confusion(reader, expander->line);
}

static HeaderName header_of(StretchReader *reader, const Line *line)
{
    if (!line_includes(line) || line->header.name != WORD_END)
        return line->header;
    Expander *expander = &reader->expander;
    expander->line = line->number;
    expander_begin_list(expander, reader->file->tokens + line->operands,
                        line->end - line->operands);
    HeaderName header = header_name_read(expander);
    expander_end_list(expander);
    return header;
}

static void *take_room(char **next, const void *items, size_t bytes)
{
    void *start = *next;
    if (items)
        memcpy(start, items, bytes);
    *next += bytes;
    return start;
}

/* `first_change` is the length of the table's undo list at the start. */
static Stretch *pack_result(StretchReader *reader, uint32_t first_change)
{
    const MacroTable *macros = &reader->macros;
    Stretch made = reader->made;
    made.name_count = lexicon_name_count(reader->lexicon);
    made.defined_count = macros->defined.count;
    made.undefined_count = macros->undefined.count;
    made.change_count = macros->undo.count - first_change;
    made.occurrence_count = reader->occurrences.count;
    char *next = lexicon_own(
        reader->lexicon,
        g_malloc(sizeof made + ((size_t)made.defined_count + made.change_count) * sizeof(Binding) +
                 made.occurrence_count * sizeof(Occurrence) + made.undefined_count * sizeof(Word)));
    Stretch *stretch = take_room(&next, &made, sizeof made);
    stretch->defined =
        take_room(&next, macros->defined.items, made.defined_count * sizeof(Binding));
    Binding *changes = take_room(&next, NULL, made.change_count * sizeof(Binding));
    for (uint32_t i = 0; i < made.change_count; i++) {
        Word name = macros->undo.items[first_change + i].name;
        changes[i] = (Binding){name, macros->values[name / 2]};
    }
    stretch->changes = changes;
    stretch->occurrences =
        take_room(&next, reader->occurrences.items, made.occurrence_count * sizeof(Occurrence));
    stretch->undefined =
        take_room(&next, macros->undefined.items, made.undefined_count * sizeof(Word));
    return stretch;
}

static void begin(StretchReader *reader)
{
    reader->made = (Stretch){0};
    /* A stretch that is kept must not depend on the one before. */
    reader->splitter.may_be_in_template &= reader->splitter.words.count > 0;
    reader->occurrences.count = 0;
    reader->first_line = 0;
    macro_table_start_recording(&reader->macros);
}

static Stretch *read_stretch(StretchReader *reader, const LexedFile *file, uint32_t line)
{
    begin(reader);
    uint32_t first_change = reader->macros.undo.count;
    reader->file = file;
    enter_text_of(reader, &file->lines[line]);
    /* The file is lexed once for all languages, and ISO C has no raw strings. */
    reader->expander.is_confused |= file->may_have_raw_string &&
                                    !macro_table_get(&reader->macros, WORD_CPLUSPLUS) &&
                                    macro_table_get(&reader->macros, WORD_STRICT_ANSI);
    do
        read_text(reader);
    while (go_on(reader));
    reader->made.stop = (uint32_t)(reader->line - file->lines);
    reader->made.header = header_of(reader, reader->line);
    /* Left for the next stretch, it would be lost to the units that take this one over. */
    if (reader->expander.is_confused)
        note_confusion(reader, reader->line->number);
    bool is_open = reader->first_line > 0;
    if (is_open)
        VECTOR_ADD(&reader->occurrences,
                   (Occurrence){NULL, 0, reader->first_line, reader->line->number, true});
    Stretch *stretch = pack_result(reader, first_change);
    if (is_open)
        VECTOR_ADD(&reader->unfinished, &stretch->occurrences[stretch->occurrence_count - 1]);
    return stretch;
}

static bool fits(MacroTable *macros, const Stretch *stretch)
{
    macro_table_reserve(macros, stretch->name_count);
    const Macro *const *values = macros->values;
    for (uint32_t i = 0; i < stretch->defined_count; i++)
        if (values[stretch->defined[i].name / 2] != stretch->defined[i].macro)
            return false;
    for (uint32_t i = 0; i < stretch->undefined_count; i++)
        if (values[stretch->undefined[i] / 2])
            return false;
    return true;
}

const Stretch *stretch_replay(StretchReader *reader, const LexedFile *file, uint32_t line,
                              const Stretch *likely)
{
    MacroTable *macros = &reader->macros;
    const Stretch *_Atomic *kept = &file->stretches[line ? file->lines[line - 1].resumption : 0];
    const Stretch *known = NULL;
    reader->can_be_kept = reader->splitter.words.count == 0;
    if (reader->can_be_kept && likely && likely->rank > 0 && fits(macros, likely))
        known = likely;
    else if (reader->can_be_kept)
        for (known = atomic_load(kept); known && (known == likely || !fits(macros, known));)
            known = known->other;
    if (known) {
        for (uint32_t i = 0; i < known->change_count; i++)
            macro_table_set(macros, known->changes[i].name, known->changes[i].macro);
        reader->expander.steps += known->occurrence_count + known->change_count;
        return known;
    }
    macro_table_reserve(macros, file->name_count);
    Stretch *stretch = read_stretch(reader, file, line);
    if (!reader->can_be_kept || reader->splitter.words.count > 0 || reader->expander.is_over_limit)
        return stretch;
    stretch->other = atomic_load(kept);
    do
        stretch->rank = stretch->other ? stretch->other->rank + 1 : 1;
    while (stretch->rank <= MOST_KEPT &&
           !atomic_compare_exchange_weak(kept, &stretch->other, stretch));
    return stretch;
}

/* A file of the system that is missing is taken to set none of the project's macros. */
const Stretch *stretch_for_missing(StretchReader *reader, const Line *line, HeaderName header)
{
    begin(reader);
    if (header.is_quoted || header.name == WORD_END)
        history_add(reader->lexicon, &reader->macros, &(PpToken){.word = header.name}, 1);
    add_gap(reader, line->number, header.name);
    reader->made.is_refused = true;
    return pack_result(reader, reader->macros.undo.count);
}

bool stretch_reader_is_inside(StretchReader *reader)
{
    return reader->splitter.words.count > 0 || reader->macros.values[WORD_SCOPE / 2];
}

void stretch_reader_finish(StretchReader *reader)
{
    if (reader->unfinished.count > 0)
        end_declaration(reader);
    splitter_restart(&reader->splitter);
    expander_reset(&reader->expander);
}

/* Which files exist is not among the macros. */
static bool has_include(void *context, HeaderName header, bool is_next)
{
    StretchReader *reader = context;
    reader->can_be_kept = false;
    return reader->outer->has_include(reader->outer->context, header, is_next);
}

static bool answer(void *context, const char *question, int64_t *value)
{
    const StretchReader *reader = context;
    return reader->outer->answer(reader->outer->context, question, value);
}

StretchReader *stretch_reader_new(Lexicon *lexicon, const ConditionOracle *oracle)
{
    StretchReader *reader = g_new(StretchReader, 1);
    *reader = (StretchReader){
        .lexicon = lexicon,
        .expander = {lexicon, &reader->macros, .go_on = go_on, .context = reader},
        .outer = oracle,
        .oracle = {has_include, answer, reader},
    };
    macro_table_reserve(&reader->macros, lexicon_name_count(lexicon));
    return reader;
}

void stretch_reader_free(StretchReader *reader)
{
    macro_table_clear(&reader->macros);
    g_free(reader->expander.stack.items);
    g_free(reader->splitter.words.items);
    g_free(reader->unfinished.items);
    g_free(reader->occurrences.items);
    g_free(reader);
}

Expander *stretch_reader_expander(StretchReader *reader)
{
    return &reader->expander;
}
