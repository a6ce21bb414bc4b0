#include "plan/pad_filter.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/roles.h"
#include "base/words.h"
#include "model/pad.h"

#include <string.h>

/* What a stretch of text holds once its macros are expanded. */
typedef enum {
    HAS_MINUS = 1,
    HAS_SIZEOF = 2,
    HAS_PAD_BOUND = 4, /* a sizeof after a minus */
    HAS_ARRAY = 8,
    HAS_RECORD = 16, /* a brace after struct or union */
    HAS_UNION = 32,
    HAS_STORAGE_ARRAY = 64,
} Trait;

/* A macro, an enumeration constant or an array typedef. */
typedef struct Meaning {
    Slice name, text;
    struct Meaning *other; /* another definition of the same name */
    unsigned traits;
    bool known;
} Meaning;

typedef struct {
    const char *path;
    bool is_source; /* its macros are its own */
    GError *error;
    GArray *meanings; /* Meaning */
    GArray *members;  /* Slice: declarations directly inside a struct */
    GArray *choices;  /* Slice: the same for a union */
    GArray *others;   /* Slice: those at file scope */
} File;

enum {
    DEEPEST_MACRO = 200
};

static bool names_storage(Slice word)
{
    g_autofree char *name = g_strndup(word.start, word.length);
    return name_is_storage(name);
}

static unsigned traits_of(GHashTable *meanings, Slice text, unsigned depth);

static unsigned traits_of_word(GHashTable *meanings, Slice word, unsigned depth)
{
    if (slice_is(word, "sizeof") || slice_is(word, "offsetof") ||
        slice_is(word, "__builtin_offsetof"))
        return HAS_SIZEOF;
    if (slice_is(word, "union"))
        return HAS_UNION;
    Meaning *first = g_hash_table_lookup(meanings, &word);
    if (first && !first->known && depth < DEEPEST_MACRO) {
        first->known = true;
        for (const Meaning *meaning = first; meaning; meaning = meaning->other)
            first->traits |= traits_of(meanings, meaning->text, depth + 1);
    }
    return first ? first->traits : 0;
}

static unsigned traits_of(GHashTable *meanings, Slice text, unsigned depth)
{
    unsigned traits = 0;
    bool after_keyword = false;
    Lexer lexer = lexer_for_fragment(text);
    for (Token token, previous = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END;
         previous = token) {
        unsigned more = token_is(token, '-') ? HAS_MINUS : 0;
        if (token.kind == TOKEN_WORD)
            more = traits_of_word(meanings, token.text, depth) |
                   /* A macro may take the array's name as an argument. */
                   ((traits & HAS_ARRAY) && (traits & HAS_UNION) && names_storage(token.text)
                        ? HAS_STORAGE_ARRAY
                        : 0);
        else if (token_is(token, '['))
            more = HAS_ARRAY |
                   (previous.kind == TOKEN_WORD && names_storage(previous.text) ? HAS_STORAGE_ARRAY
                                                                                : 0);
        else if (token_is(token, '{') && after_keyword)
            more = HAS_RECORD;
        if (token.kind == TOKEN_WORD)
            after_keyword |= slice_is(token.text, "struct") || slice_is(token.text, "union");
        else if (token.kind == TOKEN_PUNCTUATION && !strchr("#()", token.text.start[0]))
            after_keyword = false;
        if ((traits & HAS_MINUS) && (more & HAS_SIZEOF))
            traits |= HAS_PAD_BOUND;
        traits |= more;
    }
    return traits;
}

/* One declaration at a time, between semicolons and braces. */
typedef struct {
    File *file;
    GString *open;     /* the kind of each open brace: s, u, e, or x for code and the rest */
    const char *start; /* of the declaration */
    Token first, previous;
    char keyword; /* s, u or e where the declaration has that keyword */
    unsigned words_after_keyword, brackets;
    Slice array_name;
    Slice called; /* the word before the last outer bracket */
} Splitter;

static char innermost(const Splitter *splitter)
{
    return splitter->open->str[MAX(splitter->open->len, 1) - 1];
}

/* The parser skips function bodies, and sources hold many records there. */
static bool in_code(const Splitter *splitter)
{
    return innermost(splitter) == 'x' ||
           (splitter->file->is_source && splitter->open->str[0] == 'x');
}

static void end_declaration(Splitter *splitter, const char *end)
{
    File *file = splitter->file;
    char inside = innermost(splitter);
    Slice text = {splitter->start, splitter->start ? (size_t)(end - splitter->start) : 0};
    Meaning meaning = {.name = inside == 'e' ? splitter->first.text : splitter->array_name,
                       .text = text};
    bool array_typedef = slice_is(splitter->first.text, "typedef") && meaning.name.length > 0;
    if (text.length > 0 &&
        (array_typedef || (inside == 'e' && memchr(text.start, '=', text.length))))
        g_array_append_val(file->meanings, meaning);
    else if (text.length > 0 && inside != 'e' && !in_code(splitter))
        g_array_append_val(inside == 's'   ? file->members
                           : inside == 'u' ? file->choices
                                           : file->others,
                           text);
    *splitter = (Splitter){.file = file, .open = splitter->open};
}

static bool looks_like_macro(Slice word)
{
    return word.length > 1 && strspn(word.start, G_CSET_A_2_Z G_CSET_DIGITS "_") >= word.length;
}

static char kind_of_brace(const Splitter *splitter)
{
    if (splitter->previous.kind == TOKEN_LITERAL)
        return '\0'; /* extern "C" */
    bool attribute =
        looks_like_macro(splitter->called) || slice_is(splitter->called, "__attribute__");
    bool function =
        token_is(splitter->previous, ')') && splitter->words_after_keyword > 1 && !attribute;
    if (!splitter->keyword || function || token_is(splitter->previous, '='))
        return 'x';
    return splitter->keyword;
}

static void take_token(Splitter *splitter, Token token)
{
    if (token_is(token, '{')) {
        char kind = kind_of_brace(splitter);
        end_declaration(splitter, token.text.start);
        g_string_append_c(splitter->open, kind);
    } else if (token_is(token, ';') || token_is(token, '}') ||
               (token_is(token, ',') && innermost(splitter) == 'e' && splitter->brackets == 0)) {
        end_declaration(splitter, token.text.start);
        if (token_is(token, '}') && splitter->open->len > 0)
            g_string_truncate(splitter->open, splitter->open->len - 1);
        /* Both branches of an #if may open a block, but a function ends in the first column. */
        if (token_is(token, '}') && splitter->open->str[0] == 'x' && token.text.start[-1] == '\n')
            g_string_truncate(splitter->open, 0);
    } else {
        if (!splitter->start) {
            splitter->start = token.text.start;
            splitter->first = token;
        }
        if (token_is(token, '(') && splitter->brackets == 0)
            splitter->called = splitter->previous.text;
        splitter->brackets += token_is(token, '(');
        splitter->brackets -= token_is(token, ')') && splitter->brackets > 0;
        if (token_is(token, '[') && splitter->array_name.length == 0)
            splitter->array_name = splitter->previous.text;
        splitter->words_after_keyword += token.kind == TOKEN_WORD && splitter->brackets == 0;
        if (splitter->brackets == 0 &&
            (slice_is(token.text, "struct") || slice_is(token.text, "union") ||
             slice_is(token.text, "enum"))) {
            splitter->keyword = token.text.start[0];
            splitter->words_after_keyword = 0;
        }
        splitter->previous = token;
    }
}

static void split_file(void *item, void *sources)
{
    File *file = item;
    const Source *source = source_load(sources, file->path, &file->error);
    if (!source)
        return;
    for (size_t i = 0; i < source->directive_count; i++) {
        Meaning meaning = {.name = source->directives[i].name, .text = source->directives[i].body};
        if (source->directives[i].kind == DIRECTIVE_DEFINE && meaning.text.length > 0)
            g_array_append_val(file->meanings, meaning);
    }
    g_autoptr(GString) open = g_string_new("");
    Splitter splitter = {.file = file, .open = open};
    Lexer lexer = lexer_for_file(source->text);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind != TOKEN_DIRECTIVE)
            take_token(&splitter, token);
        else if (splitter.brackets == 0 && !splitter.keyword && splitter.array_name.length == 0)
            end_declaration(&splitter, token.text.start);
    }
    end_declaration(&splitter, lexer.end);
}

/* A member that speaks of padding through a macro from a dependency or from the flags. */
static bool pads_by_unknown_macro(GHashTable *meanings, Slice text)
{
    bool says_pad = false;
    bool unknown = false;
    bool in_bound = false;
    Lexer lexer = lexer_for_fragment(text);
    for (Token token, previous = {0}; (token = lexer_next(&lexer)).kind != TOKEN_END;
         previous = token) {
        bool calls = token_is(token, '(') && previous.text.start == text.start;
        in_bound |= token_is(token, '[');
        Slice word = calls || token_is(token, '[') ? previous.text : token.text;
        if (calls || token_is(token, '[')) {
            g_autofree char *name = g_strndup(word.start, word.length);
            says_pad |= name_has_word(name, "pad padding padded");
        }
        unknown |= (calls || (in_bound && token.kind == TOKEN_WORD)) && looks_like_macro(word) &&
                   !g_hash_table_contains(meanings, &word);
    }
    return says_pad && unknown;
}

static bool any_is_pad(GHashTable *meanings, const GArray *declarations, unsigned context)
{
    const unsigned array_pad = HAS_RECORD | HAS_ARRAY | HAS_PAD_BOUND;
    const unsigned union_pad = HAS_RECORD | HAS_UNION | HAS_STORAGE_ARRAY;
    for (guint i = 0; i < declarations->len; i++) {
        Slice text = g_array_index(declarations, Slice, i);
        unsigned traits = context | traits_of(meanings, text, 0);
        if ((traits & array_pad) == array_pad || (traits & union_pad) == union_pad ||
            pads_by_unknown_macro(meanings, text))
            return true;
        /* The storage may be an array through a typedef. */
        if ((context & HAS_UNION) && (traits & HAS_ARRAY) &&
            !memchr(text.start, '[', text.length) && names_storage(text))
            return true;
    }
    return false;
}

/* At file scope only a macro that opens a record can declare a pad. */
static GArray *record_macro_calls(GHashTable *meanings, const GArray *declarations)
{
    GArray *calls = g_array_new(FALSE, FALSE, sizeof(Slice));
    for (guint i = 0; i < declarations->len; i++) {
        Lexer lexer = lexer_for_fragment(g_array_index(declarations, Slice, i));
        for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
            if (token.kind != TOKEN_WORD || !(traits_of_word(meanings, token.text, 0) & HAS_RECORD))
                continue;
            Lexer ahead = lexer;
            for (unsigned depth = token_is(lexer_next(&ahead), '(');
                 depth > 0 && ahead.at < ahead.end; lexer = ahead) {
                Token inner = lexer_next(&ahead);
                depth += (unsigned)(token_is(inner, '(') - token_is(inner, ')'));
            }
            Slice call = {token.text.start, (size_t)(lexer.at - token.text.start)};
            g_array_append_val(calls, call);
        }
    }
    return calls;
}

static GArray *array_in(Arena *arena, size_t element_bytes)
{
    return arena_own(arena, g_array_new(FALSE, FALSE, (guint)element_bytes),
                     (GDestroyNotify)g_array_unref);
}

static void add_meanings(GHashTable *meanings, const File *file)
{
    for (guint i = 0; i < file->meanings->len; i++) {
        Meaning *meaning = &g_array_index(file->meanings, Meaning, i);
        meaning->other = g_hash_table_lookup(meanings, &meaning->name);
        g_hash_table_insert(meanings, &meaning->name, meaning);
    }
}

static void remove_meanings(GHashTable *meanings, const File *file)
{
    for (guint i = file->meanings->len; i-- > 0;) {
        Meaning *meaning = &g_array_index(file->meanings, Meaning, i);
        if (meaning->other)
            g_hash_table_insert(meanings, &meaning->name, meaning->other);
        else
            g_hash_table_remove(meanings, &meaning->name);
    }
}

/* Whether the word is followed by a tag, if any, and then a brace or an attribute's bracket. */
static bool opens_record(const char *text, const char *keyword)
{
    for (const char *at = text; (at = strstr(at, keyword));) {
        at += strlen(keyword);
        Lexer lexer = lexer_for_fragment((Slice){at, strnlen(at, 1024)});
        Token token = lexer_next(&lexer);
        for (int words = 0; (token.kind == TOKEN_WORD && ++words < 4) || token_is(token, '#');)
            token = lexer_next(&lexer);
        if (token_is(token, '{') || token_is(token, '(') || token.kind == TOKEN_DIRECTIVE)
            return true;
    }
    return false;
}

typedef struct {
    Sources *sources;
    const Strings *record_macros;
} Sieve;

/* Most sources define no record at all, and that shows without reading them as C. */
static void sift_source(void *item, void *context)
{
    File *file = item;
    const Sieve *sieve = context;
    const Source *source = source_load(sieve->sources, file->path, NULL);
    const char *text = source ? source->text.start : NULL;
    bool may = !text || opens_record(text, "struct") || opens_record(text, "union");
    EACH (const char, name, sieve->record_macros)
        may = may || strstr(text, name);
    if (may)
        split_file(file, sieve->sources);
}

/* The macros whose expansion has a record with an array in it. */
static Strings *record_macros_of(GHashTable *meanings)
{
    Strings *names = g_ptr_array_new();
    GHashTableIter each;
    const Slice *name = NULL;
    for (g_hash_table_iter_init(&each, meanings);
         g_hash_table_iter_next(&each, (void **)&name, NULL);)
        if ((traits_of_word(meanings, *name, 0) & (HAS_RECORD | HAS_ARRAY)) ==
            (HAS_RECORD | HAS_ARRAY))
            strings_add(names, intern_take(g_strndup(name->start, name->length)));
    return names;
}

bool scan_for_pads(Sources *sources, const Workers *workers, const Strings *paths, Strings *out,
                   GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    GPtrArray *headers = arena_list(arena);
    GPtrArray *compiled = arena_list(arena);
    GPtrArray *files = arena_list(arena);
    EACH (const char, path, paths) {
        File *file = ARENA_NEW(arena, File);
        *file = (File){.path = path,
                       .is_source = role_is_source(path_role(path)),
                       .meanings = array_in(arena, sizeof(Meaning)),
                       .members = array_in(arena, sizeof(Slice)),
                       .choices = array_in(arena, sizeof(Slice)),
                       .others = array_in(arena, sizeof(Slice))};
        g_ptr_array_add(files, file);
        g_ptr_array_add(file->is_source ? compiled : headers, file);
    }
    parallel_map(workers, "looking for pads in headers", headers, split_file, sources);
    g_autoptr(GHashTable) meanings = g_hash_table_new(slice_hash, slice_equal);
    EACH (const File, file, headers)
        add_meanings(meanings, file);
    g_autoptr(Strings) record_macros = compiled->len ? record_macros_of(meanings) : NULL;
    parallel_map(workers, "looking for pads in sources", compiled, sift_source,
                 &(Sieve){sources, record_macros});

    EACH (const File, file, files)
        arena_own(arena, file->error, (GDestroyNotify)g_error_free);
    EACH (const File, file, files) {
        if (file->error)
            return fail(error, "%s", file->error->message);
        if (file->is_source)
            add_meanings(meanings, file);
        g_autoptr(GArray) calls = record_macro_calls(meanings, file->others);
        if (any_is_pad(meanings, file->members, HAS_RECORD) ||
            any_is_pad(meanings, file->choices, HAS_RECORD | HAS_UNION) ||
            any_is_pad(meanings, calls, 0))
            strings_add(out, file->path);
        if (file->is_source)
            remove_meanings(meanings, file);
    }
    return true;
}
