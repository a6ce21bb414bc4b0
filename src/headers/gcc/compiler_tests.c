#include "headers/gcc/compiler_tests.h"

#include "base/paths.h"
#include "base/words.h"

#include <string.h>

enum {
    MOST_STEPS = 100
};

/* How far a piece of text depends on the compiler. */
typedef enum {
    TAINT_NONE,
    TAINT_DECORATION, /* it differs, but only as `deprecated` or `visibility` do */
    TAINT_ATTRIBUTE,
    TAINT_TEST,
} Taint;

/* A file as the parser read it, which an overlay may have changed. */
typedef struct {
    const Source *source;
    GArray *stretches; /* Slice: its text that is under a test */
} ReadFile;

struct Dialect {
    GHashTable *macros; /* Slice -> Taint */
    GHashTable *homes;  /* Slice -> the one path that gives the macro its taint; "" for several */
    GHashTable *bodies; /* Slice -> list of Slice: each definition of the macro */
    GPtrArray *sources; /* Source: all that either compiler may read, but for trusted ones */
    GHashTable *added;  /* the same, as a set */
    Strings *chosen_files;                 /* the names of files that are included under a test */
    GHashTable *files;                     /* CXFile -> ReadFile */
    const char *gcc_pragma, *clang_pragma; /* one that only this compiler may obey */
    bool grew;
};

/* clang says that it is gcc 4.2, so it takes other branches of a test of the version too. */
static const char compiler_words[] =
    "__clang__ __clang_major__ __clang_minor__ __clang_patchlevel__ __clang_version__ __llvm__ "
    "__GNUC_MINOR__ __GNUC_PATCHLEVEL__ __GNUC_PREREQ __glibc_clang_prereq __has_attribute "
    "__glibc_has_attribute __has_c_attribute __has_builtin __has_feature __has_extension "
    "__has_warning __is_identifier __BIGGEST_ALIGNMENT__ __SIZEOF_FLOAT80__ __SIZEOF_FLOAT128__ "
    "__FLT16_MAX__ __FLT128_MAX__ __HAVE_FLOAT128 __GCC_IEC_559 __STDC_IEC_559__ "
    "__FLT32_MAX__ __FLT64_MAX__ __SANITIZE_ADDRESS__ __SANITIZE_THREAD__";
static const char attribute_words[] =
    "ms_struct __ms_struct__ gcc_struct __gcc_struct__ scalar_storage_order "
    "__scalar_storage_order__ __copy__ hardbool __hardbool__ ext_vector_type __ext_vector_type__";
static const char layout_words[] =
    "aligned __aligned__ align _Alignas alignas packed __packed__ pack "
    "vector_size __vector_size__ __mode__";
static const char decoration_words[] =
    "__attribute__ __attribute __declspec __extension__ _Pragma "
    "__pragma static extern inline __inline __inline__ _Noreturn _Nullable _Nonnull "
    "restrict __restrict __restrict__";

static bool is_among(Token token, const char *words)
{
    g_autofree char *word = g_strndup(token.text.start, token.text.length);
    return is_one_of(word, words);
}

static Token next_past_brackets(Lexer *lexer)
{
    Token token = lexer_next(lexer);
    while (token_is(token, '(') || token_is(token, ')'))
        token = lexer_next(lexer);
    return token;
}

/* Both compilers define __GNUC__; only its value tells them apart. */
static bool asks_only_if_defined(Token before, Lexer after)
{
    Token next = next_past_brackets(&after);
    return is_among(before, "if elif ifdef ifndef defined & | !") &&
           (next.kind == TOKEN_END || token_is(next, '&') || token_is(next, '|'));
}

static Taint taint_of_word(const Dialect *dialect, Token before, Token word, Lexer after)
{
    if (slice_is(word.text, "__GNUC__"))
        return asks_only_if_defined(before, after) ? TAINT_NONE : TAINT_TEST;
    if (slice_is(word.text, "copy") && token_is(lexer_next(&after), '('))
        return TAINT_ATTRIBUTE;
    return (Taint)GPOINTER_TO_UINT(g_hash_table_lookup(dialect->macros, &word.text));
}

static bool may_shape_layout(Slice text)
{
    Lexer lexer = lexer_for_file(text);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        Lexer after = lexer;
        if ((token.kind == TOKEN_LITERAL && slice_holds(token.text, "pack")) ||
            (token.kind == TOKEN_WORD && is_among(token, layout_words)) ||
            (slice_is(token.text, "mode") && token_is(lexer_next(&after), '(')))
            return true;
    }
    return false;
}

/* The same, through macros. `steps` bounds the work, since macros may name each other. */
static bool leads_to_layout(const Dialect *dialect, Slice text, int *steps)
{
    if (may_shape_layout(text))
        return true;
    Lexer lexer = lexer_for_file(text);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        const GPtrArray *bodies =
            token.kind == TOKEN_WORD ? g_hash_table_lookup(dialect->bodies, &token.text) : NULL;
        for (guint i = 0; bodies && i < bodies->len && --*steps > 0; i++)
            if (leads_to_layout(dialect, *(const Slice *)bodies->pdata[i], steps))
                return true;
    }
    return false;
}

/* The brackets that come next and what they hold; empty where none do. */
static Slice arguments_at(Lexer lexer)
{
    Token token = lexer_next(&lexer);
    const char *start = token.text.start;
    if (!token_is(token, '('))
        return (Slice){"", 0};
    for (int depth = 1; depth > 0 && (token = lexer_next(&lexer)).kind != TOKEN_END;)
        depth += token_is(token, '(') - token_is(token, ')');
    return (Slice){start, (size_t)(lexer.at - start)};
}

static bool is_defined_later(const Dialect *dialect, const Source *file, Slice word)
{
    if (g_strcmp0(g_hash_table_lookup(dialect->homes, &word), file->path) != 0)
        return false;
    for (size_t i = 0; i < file->directive_count; i++) {
        const Directive *line = &file->directives[i];
        if ((line->kind == DIRECTIVE_DEFINE || line->kind == DIRECTIVE_UNDEF) &&
            slice_equal(&line->name, &word))
            return line->line.start > word.start;
    }
    return false;
}

/* With `file`, the text is a part of it, and macros that it defines further on do not count. */
static Taint taint_of(const Dialect *dialect, Slice text, const Source *file)
{
    Taint taint = TAINT_NONE;
    Lexer lexer = file ? lexer_for_file(text) : lexer_for_fragment(text);
    Token before = {TOKEN_PUNCTUATION, {";", 1}};
    for (Token token; (token = next_past_brackets(&lexer)).kind != TOKEN_END; before = token) {
        Taint own =
            token.kind == TOKEN_WORD ? taint_of_word(dialect, before, token, lexer) : TAINT_NONE;
        if (own == TAINT_DECORATION &&
            leads_to_layout(dialect, arguments_at(lexer), &(int){MOST_STEPS}))
            own = TAINT_TEST;
        if (own > taint && !(file && is_defined_later(dialect, file, token.text)))
            taint = own;
    }
    return taint == TAINT_DECORATION && may_shape_layout(text) ? TAINT_TEST : taint;
}

static bool only_decorates(const Dialect *dialect, Slice body, int *steps)
{
    if (may_shape_layout(body) || --*steps < 0)
        return false;
    Lexer lexer = lexer_for_fragment(body);
    int depth = 0;
    bool takes_brackets = body.length > 0 && body.start[0] == '(';
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        Lexer after = lexer;
        bool opens = token_is(token, '(') || token_is(token, '[');
        if (depth > 0 || (token_is(token, '(') && takes_brackets) ||
            (token_is(token, '[') && token_is(lexer_next(&after), '['))) {
            depth += opens - (token_is(token, ')') || token_is(token, ']'));
            takes_brackets = false;
            continue;
        }
        takes_brackets = true;
        if (token_is(token, ';') || is_among(token, decoration_words))
            continue;
        const GPtrArray *bodies = g_hash_table_lookup(dialect->bodies, &token.text);
        for (guint i = 0; bodies && i < bodies->len; i++)
            if (!only_decorates(dialect, *(const Slice *)bodies->pdata[i], steps))
                return false;
        if (!bodies)
            return false;
    }
    return true;
}

/* Whether each line is under a test, for the lines of one file in order. `open` starts as NULL. */
static bool is_under_test(const Dialect *dialect, const Directive *line, const Directive **open)
{
    if (!*open && (line->kind == DIRECTIVE_IF || line->kind == DIRECTIVE_ELSE)) {
        Slice condition = {line->line.start + 1, line->line.length - 1};
        *open = taint_of(dialect, condition, NULL) == TAINT_NONE ? NULL : line;
    } else if (*open && line->kind == DIRECTIVE_ENDIF &&
               line->depth == (*open)->depth + ((*open)->kind == DIRECTIVE_IF)) {
        *open = NULL;
    }
    return *open != NULL;
}

static void mark(Dialect *dialect, const Slice *macro, Taint taint, const char *path)
{
    if (taint == TAINT_NONE)
        return;
    const char *home = g_hash_table_lookup(dialect->homes, macro);
    g_hash_table_insert(dialect->homes, (void *)macro,
                        (void *)(home && strcmp(home, path) != 0 ? "" : path));
    if (taint > GPOINTER_TO_UINT(g_hash_table_lookup(dialect->macros, macro))) {
        g_hash_table_insert(dialect->macros, (void *)macro, GUINT_TO_POINTER(taint));
        dialect->grew = true;
    }
}

static void add_source(Dialect *dialect, const Unit *unit, const char *path);

/* libclang may not have read the file, so it is looked up here. */
static void choose_file(Dialect *dialect, const Unit *unit, const Source *includer,
                        const Directive *line, bool under_test)
{
    g_autofree char *path = g_strndup(line->name.start, line->name.length);
    const char *name = g_intern_string(path_name(path));
    guint known = dialect->sources->len;
    const char *found =
        source_resolve(unit->setting->sources, includer->path, line, unit->flags->include_folders);
    if (found)
        add_source(dialect, unit, found);
    if (!under_test && known == dialect->sources->len)
        return;
    dialect->grew |= !strings_have(dialect->chosen_files, name);
    strings_add_once(dialect->chosen_files, name);
}

static void spread_in(Dialect *dialect, const Unit *unit, const Source *source)
{
    bool chosen = strings_have(dialect->chosen_files, path_name(source->path));
    const Directive *open = NULL;
    for (size_t i = 0; i < source->directive_count; i++) {
        const Directive *line = &source->directives[i];
        bool tested = is_under_test(dialect, line, &open) || chosen;
        if (line->kind == DIRECTIVE_DEFINE) {
            mark(dialect, &line->name, taint_of(dialect, line->body, NULL), source->path);
            if (slice_holds(line->body, "_Pragma") && slice_holds(line->body, "pack"))
                mark(dialect, &line->name, TAINT_ATTRIBUTE, source->path);
        }
        if (!tested)
            continue;
        if (line->kind == DIRECTIVE_DEFINE || line->kind == DIRECTIVE_UNDEF)
            mark(dialect, &line->name,
                 only_decorates(dialect, line->body, &(int){MOST_STEPS}) ? TAINT_DECORATION
                                                                         : TAINT_TEST,
                 source->path);
        if (line->kind == DIRECTIVE_INCLUDE)
            choose_file(dialect, unit, source, line, open != NULL);
        if ((line->kind == DIRECTIVE_PRAGMA && slice_is(line->name, "pack")) ||
            (slice_holds(line->line, "_Pragma") && slice_holds(line->line, "pack")))
            dialect->gcc_pragma = dialect->gcc_pragma
                                      ? dialect->gcc_pragma
                                      : "a #pragma pack that depends on the compiler";
    }
}

static void note_pragmas(Dialect *dialect, Slice text)
{
    if (slice_holds(text, "pop") && slice_matches(text, "\\bpack\\s*\\(\\s*pop\\s*,\\s*[0-9]"))
        dialect->clang_pragma = "#pragma pack(pop) with a number";
    else if (slice_holds(text, "pack") &&
             slice_matches(text,
                           "\\bpack\\s*\\(([^)]*,)?\\s*(?!(push|pop)\\b)[A-Za-z_]\\w*\\s*\\)"))
        dialect->clang_pragma = "#pragma pack with a macro";
    if ((slice_holds(text, "align") || slice_holds(text, "ms_struct")) &&
        slice_matches(text, "(?i)pragma\\W+(options\\s+align|align|ms_struct)\\b"))
        dialect->clang_pragma = "a layout pragma that gcc ignores";
    if (slice_holds(text, "scalar_storage_order") ||
        (slice_holds(text, "optimize") &&
         (slice_holds(text, "pack-struct") || slice_holds(text, "short-enums"))))
        dialect->gcc_pragma = "a layout pragma that clang ignores";
}

static void find_pragmas(Dialect *dialect, const Source *source)
{
    if (slice_holds(source->text, "_Pragma"))
        note_pragmas(dialect, source->text);
    for (size_t i = 0; i < source->directive_count; i++)
        if (source->directives[i].kind == DIRECTIVE_PRAGMA)
            note_pragmas(dialect, source->directives[i].line);
}

static void index_bodies(Dialect *dialect, Arena *arena, const Source *source)
{
    for (size_t i = 0; i < source->directive_count; i++) {
        const Directive *line = &source->directives[i];
        if (line->kind != DIRECTIVE_DEFINE)
            continue;
        if (!g_hash_table_contains(dialect->bodies, &line->name))
            g_hash_table_insert(dialect->bodies, (void *)&line->name, arena_list(arena));
        g_ptr_array_add(g_hash_table_lookup(dialect->bodies, &line->name), (void *)&line->body);
    }
}

static void seed(Dialect *dialect, Arena *arena, const char *words, Taint taint)
{
    Lexer lexer = lexer_for_fragment((Slice){words, strlen(words)});
    for (Token word; (word = lexer_next(&lexer)).kind != TOKEN_END;)
        mark(dialect, arena_copy(arena, &word.text, sizeof word.text), taint, "");
}

/* The tests in the C library and in clang's headers choose between spellings of one layout. */
static bool is_trusted(const Unit *unit, const char *path)
{
    return setting_home_of(unit->setting, path) == HOME_C_LIBRARY ||
           path_below(path, ABICHECK_CLANG_INCLUDE);
}

static void add_source(Dialect *dialect, const Unit *unit, const char *path)
{
    const Source *source =
        is_trusted(unit, path) ? NULL : source_load(unit->setting->sources, path, NULL);
    if (!source || !g_hash_table_add(dialect->added, (void *)source))
        return;
    g_ptr_array_add(dialect->sources, (void *)source);
    find_pragmas(dialect, source);
    index_bodies(dialect, unit->parsed->arena, source);
}

/* The -D flags, as a file. */
static Source *source_of_flags(const Unit *unit)
{
    g_autoptr(GString) text = g_string_new("");
    EACH (const char, flag, unit->arguments) {
        const char *value = g_str_has_prefix(flag, "-D") ? strchr(flag, '=') : NULL;
        if (value)
            g_string_append_printf(text, "#define %.*s %s\n", (int)(value - flag - 2), flag + 2,
                                   value + 1);
    }
    Arena *arena = unit->parsed->arena;
    return arena_own(arena,
                     source_from_text("", (Slice){arena_string(arena, text->str), text->len}),
                     (GDestroyNotify)source_free);
}

static Dialect *dialect_of(const Unit *unit)
{
    Translation *parsed = unit->parsed;
    if (parsed->dialect)
        return parsed->dialect;
    Dialect *dialect = parsed->dialect = ARENA_NEW(parsed->arena, Dialect);
    *dialect = (Dialect){.macros = arena_table(parsed->arena, slice_hash, slice_equal),
                         .homes = arena_table(parsed->arena, slice_hash, slice_equal),
                         .bodies = arena_table(parsed->arena, slice_hash, slice_equal),
                         .sources = arena_list(parsed->arena),
                         .added = arena_table(parsed->arena, NULL, NULL),
                         .chosen_files = arena_list(parsed->arena),
                         .files = arena_table(parsed->arena, NULL, NULL)};
    seed(dialect, parsed->arena, compiler_words, TAINT_TEST);
    seed(dialect, parsed->arena, attribute_words, TAINT_ATTRIBUTE);
    g_ptr_array_add(dialect->sources, source_of_flags(unit));
    EACH (const char, path, parsed->included)
        add_source(dialect, unit, path);
    /* A macro may use one that is defined later. */
    while (dialect->grew) {
        dialect->grew = false;
        EACH (const Source, source, dialect->sources)
            spread_in(dialect, unit, source);
    }
    return dialect;
}

const GPtrArray *dialect_sources(const Unit *unit)
{
    return dialect_of(unit)->sources;
}

bool dialect_has_macro(const Unit *unit, Slice name)
{
    return g_hash_table_contains(dialect_of(unit)->bodies, &name);
}

GArray *dialect_stretches(const Unit *unit, const Source *source)
{
    const Dialect *dialect = dialect_of(unit);
    GArray *stretches = g_array_new(FALSE, FALSE, sizeof(Slice));
    if (strings_have(dialect->chosen_files, path_name(source->path)))
        g_array_append_val(stretches, source->text);
    const Directive *open = NULL;
    for (size_t i = 0; i < source->directive_count; i++) {
        const Directive *line = &source->directives[i];
        const Directive *first = open;
        if (!is_under_test(dialect, line, &open) && first) {
            Slice stretch = {first->line.start, (size_t)(line->line.start - first->line.start)};
            g_array_append_val(stretches, stretch);
        }
    }
    return stretches;
}

/* Whether a declaration's text includes a file that has a test or a dependent macro in it. */
static bool includes_a_test(const Unit *unit, const Source *file, Slice text)
{
    for (size_t i = 0; slice_holds(text, "include") && i < file->directive_count; i++) {
        const Directive *line = &file->directives[i];
        if (line->kind != DIRECTIVE_INCLUDE || line->line.start < text.start ||
            line->line.start >= text.start + text.length)
            continue;
        const char *path =
            source_resolve(unit->setting->sources, file->path, line, unit->flags->include_folders);
        const Source *part = path ? source_load(unit->setting->sources, path, NULL) : NULL;
        g_autoptr(GArray) stretches = part ? dialect_stretches(unit, part) : NULL;
        if (part &&
            (stretches->len > 0 || taint_of(dialect_of(unit), part->text, part) > TAINT_DECORATION))
            return true;
    }
    return false;
}

static const ReadFile *file_at(const Unit *unit, Spot spot)
{
    Dialect *dialect = dialect_of(unit);
    ReadFile *file = g_hash_table_lookup(dialect->files, spot.file);
    if (file)
        return file;
    Arena *arena = unit->parsed->arena;
    const char *path = translation_path(unit->parsed, spot.file);
    file = ARENA_NEW(arena, ReadFile);
    file->source = arena_own(arena, source_from_text(path, spot.text), (GDestroyNotify)source_free);
    file->stretches =
        arena_own(arena, dialect_stretches(unit, file->source), (GDestroyNotify)g_array_unref);
    g_hash_table_insert(dialect->files, spot.file, file);
    return file;
}

/* Attributes may follow the end that libclang gives, so the text runs on to the semicolon. */
static Slice through_semicolon(Spot start, Spot end)
{
    size_t from = start.file == end.file ? MAX(start.offset, end.offset) : start.offset;
    Lexer lexer = lexer_for_file((Slice){start.text.start + from, start.text.length - from});
    Token token = lexer_next(&lexer);
    while (token.kind != TOKEN_END && !token_is(token, ';'))
        token = lexer_next(&lexer);
    return (Slice){start.text.start + start.offset,
                   (size_t)(lexer.at - start.text.start) - start.offset};
}

const char *dialect_in_declaration(const Unit *unit, CXCursor declaration)
{
    CXSourceRange extent = libclang.getCursorExtent(declaration);
    Spot start = spot_written(unit->parsed->unit, libclang.getRangeStart(extent));
    if (!start.file || is_trusted(unit, translation_path(unit->parsed, start.file)))
        return NULL;
    Slice text =
        through_semicolon(start, spot_written(unit->parsed->unit, libclang.getRangeEnd(extent)));
    const ReadFile *file = file_at(unit, start);
    const GArray *stretches = file->stretches;
    Taint taint = includes_a_test(unit, file->source, text)
                      ? TAINT_TEST
                      : taint_of(dialect_of(unit), text, file->source);
    for (guint i = 0; i < stretches->len && taint != TAINT_TEST; i++) {
        Slice test = g_array_index(stretches, Slice, i);
        if (test.start < text.start + text.length && text.start < test.start + test.length)
            taint = TAINT_TEST;
    }
    return taint == TAINT_TEST        ? "a definition that depends on the compiler"
           : taint == TAINT_ATTRIBUTE ? "a compiler's own layout attribute"
                                      : NULL;
}

const char *dialect_in_pragmas(const Unit *unit, CXCursor definition)
{
    const Dialect *dialect = dialect_of(unit);
    /* Packing does not reach an enum. */
    if (dialect->gcc_pragma &&
        (definition.kind != CXCursor_EnumDecl || !strstr(dialect->gcc_pragma, "#pragma pack")))
        return dialect->gcc_pragma;
    /* A pragma that clang obeys leaves an attribute on the record. */
    return libclang.Cursor_hasAttrs(definition) ? dialect->clang_pragma : NULL;
}
