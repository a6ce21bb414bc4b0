#include "plan/pad_filter.h"

#include "base/error.h"
#include "base/roles.h"
#include "plan/statements.h"
#include "plan/traits.h"

#include <string.h>

typedef struct {
    const char *path;
    const Source *source;
    GError *error;
    GArray *statements;
    bool may_hold_pad, may_assert, may_assert_in_code;
} File;

static Slice first_word(Slice text)
{
    Lexer lexer = lexer_for_fragment(text);
    return lexer_next(&lexer).text;
}

static void add_enumerators(Meanings *meanings, Slice text)
{
    Lexer lexer = lexer_for_file(text);
    Slice name = {0};
    int parentheses = 0;
    for (bool more = true; more;) {
        Token token = lexer_next(&lexer);
        more = token.kind != TOKEN_END;
        parentheses += token_is(token, '(') - token_is(token, ')');
        if (name.start && (!more || (token_is(token, ',') && parentheses == 0))) {
            const char *value = name.start + name.length;
            meanings_add_declared(meanings, name,
                                  (Slice){value, (size_t)(token.text.start - value)});
            name.start = NULL;
        } else if (!name.start && token.kind == TOKEN_WORD) {
            name = token.text;
        }
    }
}

/* The name is the word before the first bracket, or else the last. A function type passes nothing
 * on. */
static void add_typedef(Meanings *meanings, Slice text)
{
    Lexer lexer = lexer_for_fragment(text);
    Slice name = {0};
    int depth = 0;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END && !token_is(token, '[');) {
        depth += token_is(token, '(') - token_is(token, ')');
        name = token.kind == TOKEN_WORD && depth == 0 ? token.text : name;
    }
    if (name.start && depth == 0 && (slice_holds(text, "[") || !slice_holds(text, "(")))
        meanings_add_declared(meanings, name, text);
}

static void add_meanings(Meanings *meanings, const File *file)
{
    meanings_add_macros(meanings, file->source);
    for (guint i = 0; i < file->statements->len; i++) {
        const Statement *statement = &g_array_index(file->statements, Statement, i);
        if (statement->end == '}' && i > 0 && statement[-1].end == '{')
            add_enumerators(meanings, statement->text);
        else if (statement->end == ';' && slice_holds(statement->text, "typedef"))
            add_typedef(meanings, statement->text);
    }
}

static bool is_unknown(const Meanings *meanings, Slice word)
{
    return !traits_of_word(meanings, word) && !meanings_know(meanings, word);
}

/* A macro that no known file defines may stand for anything. After a type's name it is a function
 * that is being declared. */
static bool calls_unknown_macro(const Meanings *meanings, Slice text, bool in_any_case)
{
    Lexer lexer = lexer_for_file(text);
    int depth = 0;
    for (Token token, word = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END; word = token) {
        bool is_tag = (traits_of_word(meanings, word.text) & (HAS_UNION | HAS_OTHER_TAG)) ||
                      slice_is(word.text, "typedef");
        bool is_small = word.kind == TOKEN_WORD && !looks_like_macro(word.text);
        if (!token_is(token, '(')) {
            if (depth == 0 && ((is_small && !is_tag && !meanings_know(meanings, word.text)) ||
                               token_is(token, '*') || token_is(token, '=')))
                return false;
            depth -= token_is(token, ')');
            continue;
        }
        depth++;
        bool is_first = word.text.start && word.text.start == text.start &&
                        memchr(word.text.start, '_', word.text.length) && word.text.start[0] != '_';
        if (word.kind == TOKEN_WORD &&
            (!is_small || (in_any_case && is_first && *lexer.at != '*')) &&
            is_unknown(meanings, word.text))
            return true;
    }
    return false;
}

static bool code_asserts(const Meanings *meanings, Slice code)
{
    Lexer lexer = lexer_for_file(code);
    const char *start = code.start;
    bool suspect = false;
    bool measures = false;
    for (Token token, word = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END; word = token) {
        bool ends = token_is(token, ';');
        if (word.kind == TOKEN_WORD && (ends || token_is(token, '(')))
            suspect |= (traits_of_word(meanings, word.text) & HAS_ASSERTION) != 0;
        measures |= slice_is(token.text, "sizeof");
        /* Two labels with one value assert too. */
        if (slice_is(word.text, "case") && slice_is(token.text, "sizeof"))
            return true;
        if (!ends)
            continue;
        Slice text = {start, (size_t)(token.text.start - start)};
        unsigned traits = suspect || measures ? traits_of(meanings, text, false) : 0;
        if ((traits & HAS_SIZE_ASSERTION) ||
            (measures && (traits & HAS_COMPARISON) && (traits & HAS_UNKNOWN) &&
             calls_unknown_macro(meanings, text, false)))
            return true;
        start = lexer.at;
        suspect = measures = false;
    }
    return false;
}

/* A block in braces that is not code. */
typedef struct {
    bool may_be_union, may_be_code;
    bool has_array, has_record;
} Block;

static bool is_plain_number(Slice declaration)
{
    static const char *const starts[] = {"char",    "short",    "int",      "long",     "float",
                                         "double",  "signed",   "unsigned", "void",     "size_t",
                                         "uint8_t", "uint16_t", "uint32_t", "uint64_t", "int8_t",
                                         "int16_t", "int32_t",  "int64_t"};
    Slice word = first_word(declaration);
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (slice_is(word, starts[i]))
            return true;
    return word.length == 0;
}

static bool declares_pad(const Meanings *meanings, const Statement *statement, unsigned traits,
                         const Block *block)
{
    Slice first = first_word(statement->text);
    bool is_object =
        slice_is(first, "static") || slice_is(first, "extern") || statement->end == 'c';
    return has_all(traits, HAS_UNION_BODY | HAS_ARRAY) ||
           ((!is_object || (traits & HAS_BRACE)) &&
            (traits & (HAS_PAD_BOUND | HAS_UNKNOWN_BOUND))) ||
           (statement->end != 'c' &&
            calls_unknown_macro(meanings, statement->text, !block->may_be_code));
}

static bool holds(Slice text, char sign)
{
    return memchr(text.start, sign, text.length) != NULL;
}

/* A width or a divisor that is a comparison, a bound that may turn negative, and a keyword that is
 * pasted together all may assert. */
static bool may_assert_obliquely(const Statement *statement, unsigned traits)
{
    Slice text = statement->text;
    Slice first = first_word(text);
    if (slice_is(first, "extern"))
        return (traits & HAS_PAD_BOUND) != 0;
    if (has_all(traits, HAS_SIZEOF | HAS_COMPARISON))
        return holds(text, ':') || (statement->end == '}' && holds(text, '/'));
    return has_all(traits, HAS_UNKNOWN | HAS_COMPARISON) && statement->end == ';' &&
           (holds(text, '<') || holds(text, '>') || slice_holds(text, "==")) && first.length > 0 &&
           first.start[first.length] == '(';
}

/* In C++ a constant, an alias or a template's argument may carry a size to a pad elsewhere. The
 * parser then gives the names. */
static bool may_name_size(const Statement *statement, unsigned traits)
{
    return (traits & HAS_SIZEOF) &&
           slice_matches(statement->text,
                         "\\b(constexpr|using)\\b|\\bconst\\s+[\\w: ]+=|\\w<[^;()]*sizeof");
}

/* Digraphs, and a word that goes on in the next line, are left to the parser. */
static bool has_rare_spelling(Slice text)
{
    return (slice_holds(text, "<:") || slice_holds(text, "<%") || holds(text, '\\')) &&
           slice_matches(text, "\\w\\s*<(:[^:]|%)|\\w\\\\\r?\n\\w");
}

static void judge(const Meanings *meanings, File *file)
{
    g_autoptr(GArray) blocks = g_array_new(FALSE, TRUE, sizeof(Block));
    g_array_set_size(blocks, 1);
    /* A constructor looks like the call of a macro. */
    g_array_index(blocks, Block, 0).may_be_code = role_is_cxx(path_role(file->path));
    bool in_open_union = false; /* a macro has opened one, and where it ends is not known */
    for (guint i = 0; i < file->statements->len; i++) {
        const Statement *statement = &g_array_index(file->statements, Statement, i);
        if (statement->end == 'C') {
            file->may_assert_in_code |= code_asserts(meanings, statement->text);
            file->may_assert |= i > 0 && slice_holds(statement[-1].text, "constexpr") &&
                                slice_holds(statement->text, "sizeof");
            continue;
        }
        Block *block = &g_array_index(blocks, Block, blocks->len - 1);
        unsigned traits = traits_of(
            meanings, statement->text,
            blocks->len > 1 && !block->may_be_code &&
                !memchr(statement->text.start, '(', strcspn(statement->text.start, "[;")));
        file->may_assert |= (traits & HAS_SIZE_ASSERTION) ||
                            (!block->may_be_code && (may_assert_obliquely(statement, traits) ||
                                                     has_rare_spelling(statement->text)));
        file->may_assert |= may_name_size(statement, traits);
        /* A type that is defined within a bound. */
        file->may_hold_pad |= statement->end == '{' && (traits & HAS_SIZEOF) &&
                              holds(statement->text, '[') && !holds(statement->text, ']');
        /* An inline function that is not known for code. */
        file->may_assert_in_code |= block->may_be_code && (traits & HAS_SIZE_ASSERTION);
        file->may_hold_pad |= declares_pad(meanings, statement, traits, block) ||
                              (in_open_union && (traits & HAS_ARRAY));
        in_open_union |= (traits & HAS_UNION_BODY) != 0;
        block->has_array |= (traits & HAS_ARRAY) != 0;
        block->has_record |= (traits & HAS_STORAGE_NAME) ||
                             (!is_plain_number(statement->text) &&
                              (!holds(statement->text, '[') || holds(statement->text, ',')));
        if (statement->end == '{') {
            bool has_call = holds(statement->text, '(');
            bool untagged = !(traits & HAS_OTHER_TAG) && !has_call && !holds(statement->text, '"');
            Block inner = {.may_be_union =
                               (traits & HAS_UNION) || (untagged && !block->may_be_code),
                           .may_be_code = has_call || block->may_be_code};
            g_array_append_val(blocks, inner);
        } else if (statement->end == '}' || i + 1 == file->statements->len) {
            file->may_hold_pad |= block->may_be_union && block->has_array && block->has_record;
            g_array_set_size(blocks, MAX(blocks->len - 1, 1));
        }
    }
}

static void split_file(void *item, void *sources)
{
    File *file = item;
    file->source = source_load(sources, file->path, &file->error);
    if (file->source)
        file->statements = statements_of(file->source);
}

struct PadFilter {
    Sources *sources;
    Meanings *shared;
    GHashTable *headers; /* a path -> its File, with the statements */
};

static void clear_file(void *item)
{
    File *file = item;
    g_clear_pointer(&file->statements, g_array_unref);
    g_clear_error(&file->error);
}

static GPtrArray *files_for(Arena *arena, const Strings *paths)
{
    GPtrArray *files = arena_list(arena);
    EACH (const char, path, paths)
        g_ptr_array_add(
            files,
            arena_own(arena, arena_copy(arena, &(File){.path = path}, sizeof(File)), clear_file));
    return files;
}

const PadFilter *pad_filter_new(Arena *arena, Sources *sources, const Workers *workers,
                                const Strings *headers)
{
    PadFilter filter = {sources,
                        arena_own(arena, meanings_new(NULL), (GDestroyNotify)meanings_free),
                        arena_table(arena, NULL, NULL)};
    GPtrArray *files = files_for(arena, headers);
    parallel_map(workers, "reading macros", files, split_file, sources);
    EACH (File, file, files)
        if (file->source && g_hash_table_insert(filter.headers, (void *)file->path, file))
            add_meanings(filter.shared, file);
    meanings_settle(filter.shared);
    return arena_copy(arena, &filter, sizeof filter);
}

static void scan_file(void *item, void *context)
{
    File *file = item;
    const PadFilter *filter = context;
    const File *header = g_hash_table_lookup(filter->headers, file->path);
    if (header)
        *file = (File){file->path, header->source, .statements = g_array_ref(header->statements)};
    else
        split_file(file, filter->sources);
    if (!file->source || source_is_fortran(file->source))
        return;
    g_autoptr(Meanings) own = header ? NULL : meanings_new(filter->shared);
    if (own)
        add_meanings(own, file);
    judge(own ? own : filter->shared, file);
    g_clear_pointer(&file->statements, g_array_unref);
}

static Candidacy candidacy_of(const File *file)
{
    return file->may_hold_pad                             ? MAY_DECLARE_PAD
           : file->may_assert || file->may_assert_in_code ? MAY_ASSERT_SIZE
                                                          : NO_CANDIDATE;
}

Candidacy pad_filter_judge(const PadFilter *filter, const char *path)
{
    File file = {.path = path};
    scan_file(&file, (void *)filter);
    clear_file(&file);
    return candidacy_of(&file);
}

bool pad_filter_scan(const PadFilter *filter, const Workers *workers, const Strings *paths,
                     const PadScan *out, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    GPtrArray *files = files_for(arena, paths);
    parallel_map(workers, "looking for pads", files, scan_file, (void *)filter);
    EACH (const File, file, files) {
        if (file->error)
            return fail(error, "%s", file->error->message);
        if (candidacy_of(file) != NO_CANDIDATE)
            g_hash_table_insert(out->candidates, (void *)file->path,
                                GINT_TO_POINTER(candidacy_of(file)));
        if (file->may_assert_in_code)
            g_hash_table_add(out->asserting, (void *)file->source->path);
    }
    return true;
}
