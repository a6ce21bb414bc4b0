#include "preprocess/lexed_file.h"

#include <stdatomic.h>
#include <string.h>

typedef VECTOR(Line) Lines;

static Line line_for(Token keyword)
{
    static const struct {
        const char *keyword;
        LineKind kind;
        bool continues;
    } known[] = {
        {"define", LINE_DEFINE, false}, {"include", LINE_INCLUDE, false},
        {"endif", LINE_ENDIF, false},   {"if", LINE_IF, false},
        {"ifdef", LINE_IFDEF, false},   {"ifndef", LINE_IFNDEF, false},
        {"else", LINE_ELSE, true},      {"elif", LINE_IF, true},
        {"elifdef", LINE_IFDEF, true},  {"elifndef", LINE_IFNDEF, true},
        {"undef", LINE_UNDEF, false},   {"include_next", LINE_INCLUDE_NEXT, false},
        {"import", LINE_IMPORT, false}, {"pragma", LINE_PRAGMA, false},
        {"line", LINE_PRAGMA, false},   {"warning", LINE_IGNORED, false},
        {"ident", LINE_IGNORED, false}, {"sccs", LINE_IGNORED, false},
        {"assert", LINE_PRAGMA, false}, {"unassert", LINE_PRAGMA, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (slice_is(keyword.text, known[i].keyword))
            return (Line){known[i].kind, .continues = known[i].continues};
    return (Line){.kind = keyword.kind == TOKEN_END      ? LINE_IGNORED
                          : keyword.kind == TOKEN_NUMBER ? LINE_PRAGMA
                                                         : LINE_FAULT};
}

bool line_includes(const Line *line)
{
    return line->kind == LINE_INCLUDE || line->kind == LINE_INCLUDE_NEXT ||
           line->kind == LINE_IMPORT;
}

static HeaderName written_header(Lexicon *lexicon, Lexer lexer)
{
    const char *start = lexer_next(&lexer).text.start;
    bool is_written = start < lexer.end && (*start == '"' || *start == '<');
    const char *stop =
        is_written ? memchr(start + 1, *start == '<' ? '>' : '"', (size_t)(lexer.end - start - 1))
                   : NULL;
    if (!stop)
        return (HeaderName){WORD_END, false};
    return (HeaderName){lexicon_word(lexicon, (Slice){start + 1, (size_t)(stop - start - 1)}),
                        *start == '"'};
}

static Lines read_lines(Lexicon *lexicon, Slice text, TokenReader *reader)
{
    Lines lines = {0};
    Lexer lexer = lexer_for_file(text);
    for (bool ends = false; !ends;) {
        uint32_t first = reader->tokens.count;
        Token directive = token_reader_add_text(reader, &lexer);
        ends = directive.kind == TOKEN_END;
        Lexer rest = lexer_for_fragment(directive.text);
        lexer_next(&rest);
        Line line = ends ? (Line){.kind = LINE_END} : line_for(lexer_next(&rest));
        line.number = token_reader_line(reader, directive.text.start);
        line.text = first;
        line.operands = reader->tokens.count;
        if (line_includes(&line))
            line.header = written_header(lexicon, rest);
        if (!line_includes(&line) || line.header.name == WORD_END)
            token_reader_add(reader, (Slice){rest.at, (size_t)(rest.end - rest.at)});
        line.end = reader->tokens.count;
        VECTOR_ADD(&lines, line);
    }
    return lines;
}

/* A conditional that is not closed, or a part of one that is not open, is a fault. */
static void link_branches(Lines *lines)
{
    VECTOR(uint32_t) open = {0}; /* the first and the latest branch of each */
    for (uint32_t i = 0; i < lines->count; i++) {
        Line *line = &lines->items[i];
        bool closes = line->kind == LINE_ENDIF;
        if ((closes || line->continues) && open.count == 0) {
            line->kind = LINE_FAULT;
            line->continues = false;
        } else if (closes || line->continues) {
            lines->items[open.items[open.count - 1]].next_branch = i;
            open.items[open.count - 1] = i;
        } else if (line->kind == LINE_IF || line->kind == LINE_IFDEF || line->kind == LINE_IFNDEF) {
            VECTOR_ADD(&open, i);
            VECTOR_ADD(&open, i);
        }
        if (line->kind == LINE_ENDIF) {
            open.count -= 2;
            for (uint32_t j = open.items[open.count]; j != i; j = lines->items[j].next_branch)
                lines->items[j].endif = i;
        }
    }
    for (uint32_t i = 0; i < lines->count && open.count > 0; i++) {
        Line *line = &lines->items[i];
        if (line->kind >= LINE_IF && line->kind <= LINE_ELSE && line->endif == 0) {
            line->kind = LINE_FAULT;
            line->continues = false;
        }
    }
    g_free(open.items);
}

static void read_definition(Lexicon *lexicon, const PpToken *tokens, Line *line)
{
    bool has_name = line->operands < line->end && word_is_name(tokens[line->operands].word);
    if (has_name && line->kind == LINE_DEFINE)
        line->macro = macro_from_definition(lexicon, tokens + line->operands + 1,
                                            line->end - line->operands - 1);
    if (!has_name || (line->kind == LINE_DEFINE && !line->macro))
        line->kind = LINE_FAULT;
}

/* A line may go on in the middle of a token. Returns the text with each such break moved to the
 * next space, or NULL where it has none. */
static char *move_splices(Slice text)
{
    char *copy = NULL;
    const char *end = text.start + text.length;
    for (const char *at = text.start; (at = memchr(at, '\\', (size_t)(end - at))); at++) {
        size_t length = at[1] == '\n' ? 2 : at[1] == '\r' && at[2] == '\n' ? 3 : 0;
        if (length == 0 || at == text.start || g_ascii_isspace(at[-1]) || !at[length] ||
            g_ascii_isspace(at[length]))
            continue;
        copy = copy ? copy : g_memdup2(text.start, text.length + 1);
        char *to = copy + (at - text.start);
        size_t breaks = 0;
        for (; *at && !g_ascii_isspace(*at); at++) {
            bool splices = *at == '\\' && at[length - 1] == '\n';
            breaks += splices;
            if (splices)
                at += length - 1;
            else
                *to++ = *at;
        }
        for (; breaks > 0; breaks--)
            to = mempcpy(to, length == 2 ? "\\\n" : "\\\r\n", length);
        at--;
    }
    return copy;
}

static LexedFile *lex(Lexicon *lexicon, Slice text)
{
    g_autofree char *moved = move_splices(text);
    text.start = moved ? moved : text.start;
    TokenReader reader = {.counted = text.start, .line = 1};
    Lines lines = read_lines(lexicon, text, &reader);
    PpTokens tokens = token_reader_finish(&reader, lexicon);
    VECTOR_ADD(&tokens, (PpToken){.word = WORD_END});
    link_branches(&lines);
    uint32_t includes = 0;
    for (uint32_t i = 0; i < lines.count; i++) {
        Line *line = &lines.items[i];
        line->resumption = includes += line_includes(line);
        if (line->kind == LINE_DEFINE || line->kind == LINE_UNDEF)
            read_definition(lexicon, tokens.items, line);
    }
    LexedFile *file = lexicon_own(lexicon, g_new(LexedFile, 1));
    *file = (LexedFile){
        .tokens = lexicon_own(lexicon, g_renew(PpToken, tokens.items, tokens.count)),
        .lines = lexicon_own(lexicon, g_renew(Line, lines.items, lines.count)),
        .resumption_count = includes + 1,
        .stretches = lexicon_own(lexicon, g_malloc0_n(includes + 1, sizeof(void *))),
        .name_count = lexicon_name_count(lexicon),
        .may_have_raw_string = memmem(text.start, text.length, "R\"(", 3) != NULL,
    };
    return file;
}

const LexedFile *lexed_file(Lexicon *lexicon, Slice text)
{
    const char *shared = lexicon_share(lexicon, text.start, text.length);
    void *known = atomic_load(shared_note(shared));
    if (known)
        return known;
    /* Of two threads that lex one text, the first has its way. */
    LexedFile *file = lex(lexicon, (Slice){shared, text.length});
    return atomic_compare_exchange_strong(shared_note(shared), &known, file) ? file : known;
}
