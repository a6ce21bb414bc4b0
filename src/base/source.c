#include "base/source.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/lock.h"
#include "base/paths.h"

#include <pthread.h>
#include <string.h>
#include <sys/stat.h>

struct Sources {
    pthread_mutex_t lock;
    GHashTable *loaded; /* path as asked for -> Source, or NULL for a path that is no file */
    GPtrArray *owned;
    Sources *below;       /* has the files that are not replaced; NULL where that is the disk */
    GHashTable *replaced; /* real path -> Source, or NULL for a file that is absent */
    GHashTable *names;    /* the file names among those */
};

static DirectiveKind kind_of(Slice word)
{
    static const struct {
        const char *word;
        DirectiveKind kind;
    } kinds[] = {
        {"define", DIRECTIVE_DEFINE}, {"include", DIRECTIVE_INCLUDE}, {"endif", DIRECTIVE_ENDIF},
        {"if", DIRECTIVE_IF},         {"ifdef", DIRECTIVE_IF},        {"ifndef", DIRECTIVE_IF},
        {"else", DIRECTIVE_ELSE},     {"elif", DIRECTIVE_ELSE},       {"undef", DIRECTIVE_UNDEF},
        {"pragma", DIRECTIVE_PRAGMA}, {"elifdef", DIRECTIVE_ELSE},    {"elifndef", DIRECTIVE_ELSE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (slice_is(word, kinds[i].word))
            return kinds[i].kind;
    return DIRECTIVE_OTHER;
}

static Directive read_directive(Slice line)
{
    const char *end = line.start + line.length;
    const char *hash = memchr(line.start, '#', line.length);
    Lexer lexer = lexer_for_fragment((Slice){hash + 1, (size_t)(end - hash - 1)});
    Directive directive = {.kind = kind_of(lexer_next(&lexer).text), .line = line};
    if (hash != line.start)
        directive.kind = DIRECTIVE_UNSET;
    Token name = lexer_next(&lexer);
    directive.name = name.text;
    directive.body = (Slice){lexer.at, (size_t)(end - lexer.at)};
    if (directive.kind == DIRECTIVE_INCLUDE) {
        directive.quoted = name.kind == TOKEN_LITERAL;
        const char *start = MIN(name.text.start + 1, end);
        const char *stop = memchr(start, directive.quoted ? '"' : '>', (size_t)(end - start));
        directive.name = (Slice){start, stop ? (size_t)(stop - start) : 0};
    }
    return directive;
}

static Slice find_guard(const Source *source)
{
    const Directive *first = source->directives;
    if (source->directive_count >= 3 && first[0].kind == DIRECTIVE_IF &&
        first[1].kind == DIRECTIVE_DEFINE &&
        memmem(first[0].line.start, first[0].line.length, first[1].name.start,
               first[1].name.length) &&
        (first[2].kind != DIRECTIVE_ENDIF ||
         (first[1].line.start < source->first_code && source->first_code < first[2].line.start)))
        return first[1].name;
    return (Slice){"", 0};
}

Source *source_from_text(const char *path, Slice text)
{
    /* The terminator keeps the array of a file without directives from being NULL. */
    GArray *directives = g_array_new(TRUE, FALSE, sizeof(Directive));
    Lexer lexer = lexer_for_file(text);
    unsigned depth = 0;
    unsigned condition = 0; /* one more than the index of the open branch */
    const char *first_code = text.start + text.length;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind != TOKEN_DIRECTIVE) {
            first_code = MIN(first_code, token.text.start);
            continue;
        }
        Directive directive = read_directive(token.text);
        directive.depth = depth;
        directive.condition = condition;
        if (directive.kind == DIRECTIVE_IF || directive.kind == DIRECTIVE_ELSE)
            condition = directives->len + 1;
        for (bool closed = directive.kind != DIRECTIVE_ENDIF; !closed && condition > 0;) {
            const Directive *branch = &g_array_index(directives, Directive, condition - 1);
            closed = branch->kind == DIRECTIVE_IF;
            condition = branch->condition;
        }
        depth += directive.kind == DIRECTIVE_IF;
        depth -= directive.kind == DIRECTIVE_ENDIF && depth > 0;
        g_array_append_val(directives, directive);
    }
    Source *source = g_new(Source, 1);
    *source = (Source){
        .path = path, .text = text, .directive_count = directives->len, .first_code = first_code};
    source->directives = (void *)g_array_free(directives, FALSE);
    source->guard = find_guard(source);
    return source;
}

void source_free(Source *source)
{
    g_free((void *)source->directives);
    g_free(source);
}

static void free_loaded(void *data)
{
    Source *source = data;
    g_free((void *)source->text.start);
    source_free(source);
}

Sources *sources_new(void)
{
    Sources *sources = g_new0(Sources, 1);
    pthread_mutex_init(&sources->lock, NULL);
    sources->loaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sources->owned = g_ptr_array_new_with_free_func(free_loaded);
    sources->replaced = g_hash_table_new(NULL, NULL);
    sources->names = g_hash_table_new(g_str_hash, g_str_equal);
    return sources;
}

/* Takes the text. To a compiler, a carriage return alone ends a line too. */
static Source *source_from_file_text(const char *real, char *text, size_t length)
{
    for (char *at = text; (at = memchr(at, '\r', length - (size_t)(at - text))); at++)
        if (at[1] != '\n')
            *at = '\n';
    return source_from_text(real, (Slice){text, length});
}

Sources *sources_new_over(Sources *below)
{
    Sources *sources = sources_new();
    sources->below = below->below ? below->below : below;
    return sources;
}

void sources_replace(Sources *sources, const char *real, const char *text)
{
    Source *source = text ? source_from_file_text(real, g_strdup(text), strlen(text)) : NULL;
    if (source)
        g_ptr_array_add(sources->owned, source);
    g_hash_table_insert(sources->replaced, (void *)real, source);
    g_hash_table_add(sources->names, (void *)path_name(real));
}

void sources_supply(Sources *sources, const char *path, const char *text)
{
    while (sources->below)
        sources = sources->below;
    const char *real = path_from(path_real(path_folder(path)), path_name(path));
    const Source *known = g_hash_table_lookup(sources->replaced, real);
    if (!known || !slice_is(known->text, text))
        sources_replace(sources, real, text);
}

void sources_supply_link(Sources *sources, const char *path, const char *original)
{
    g_autofree char *text = g_strdup_printf("#include \"%s\"\n", original);
    sources_supply(sources, path, text);
}

static bool find_replaced(const Sources *sources, const char *path, Source **source)
{
    /* A link to a file of another revision may have any name. */
    if (!g_hash_table_contains(sources->names, path_name(path)) &&
        !(sources->below && g_file_test(path, G_FILE_TEST_IS_SYMLINK)))
        return false;
    const char *own = path_from(path_real(path_folder(path)), path_name(path));
    return g_hash_table_lookup_extended(sources->replaced, path_real(own), NULL, (void **)source) ||
           g_hash_table_lookup_extended(sources->replaced, own, NULL, (void **)source);
}

bool source_is_replaced(const Sources *sources, const char *path)
{
    Source *source = NULL;
    return find_replaced(sources, path, &source) ||
           (sources->below && source_is_replaced(sources->below, path));
}

bool source_exists(const Sources *sources, const char *path)
{
    Source *source = NULL;
    return find_replaced(sources, path, &source) ? source != NULL
           : sources->below                      ? source_exists(sources->below, path)
                                                 : path_is_file(path);
}

static void list_paths(const Sources *sources, Strings *paths)
{
    GHashTableIter each;
    const char *path = NULL;
    for (g_hash_table_iter_init(&each, sources->replaced);
         g_hash_table_iter_next(&each, (void **)&path, NULL);)
        strings_add(paths, path);
    strings_sort(paths);
}

void sources_list_replaced(const Sources *sources, Strings *paths)
{
    if (sources->below)
        list_paths(sources, paths);
}

void sources_list_supplied(const Sources *sources, Strings *paths)
{
    while (sources->below)
        sources = sources->below;
    list_paths(sources, paths);
}

void sources_free(Sources *sources)
{
    pthread_mutex_destroy(&sources->lock);
    g_hash_table_unref(sources->loaded);
    g_hash_table_unref(sources->replaced);
    g_hash_table_unref(sources->names);
    g_ptr_array_unref(sources->owned);
    g_free(sources);
}

static bool look_up(Sources *sources, const char *path, Source **source)
{
    pthread_mutex_lock(&sources->lock);
    bool known = g_hash_table_lookup_extended(sources->loaded, path, NULL, (void **)source);
    pthread_mutex_unlock(&sources->lock);
    return known;
}

/* Returns what stands for the path: of two threads that read one file, the first has its way. */
static Source *remember(Sources *sources, const char *path, Source *source, bool own)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&sources->lock);
    Source *first = g_hash_table_lookup(sources->loaded, path);
    if (!first)
        g_hash_table_insert(sources->loaded, g_strdup(path), source);
    if (own)
        g_ptr_array_add(sources->owned, source);
    return first ? first : source;
}

const Source *source_load(Sources *sources, const char *path, GError **error)
{
    Source *source = NULL;
    if (find_replaced(sources, path, &source))
        return source ? source : fail_null(error, "%s: that revision has no such file", path);
    if (sources->below)
        return source_load(sources->below, path, error);
    if (look_up(sources, path, &source) && source)
        return source;
    const char *real = path_real(path);
    if (!look_up(sources, real, &source) || !source) {
        size_t length = 0;
        char *text = file_read_text(path, LIMIT_SOURCE_BYTES, &length, error);
        if (!text)
            return NULL;
        source = remember(sources, real, source_from_file_text(real, text, length), true);
    }
    return remember(sources, path, source, false);
}

static const char *file_in(Sources *sources, const char *folder, Slice name)
{
    g_autofree char *path = name.start[0] == '/'
                                ? g_strndup(name.start, name.length)
                                : g_strdup_printf("%s/%.*s", folder, (int)name.length, name.start);
    Source *source = NULL;
    bool is_replaced = find_replaced(sources, path, &source);
    if (sources->below && !is_replaced)
        return file_in(sources->below, folder, name);
    if (is_replaced || look_up(sources, path, &source))
        return source ? g_intern_string(path) : NULL;
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISDIR(status.st_mode) && strcmp(path, "/dev/null") != 0)
        return g_intern_string(path);
    remember(sources, path, NULL, false);
    return NULL;
}

bool include_is_computed(const Directive *include)
{
    return include->kind == DIRECTIVE_INCLUDE && !strchr("<\"", include->name.start[-1]);
}

const char *source_resolve(Sources *sources, const char *includer, const Directive *include,
                           const Strings *folders)
{
    if (include->name.length == 0)
        return NULL;
    const char *found =
        include->quoted && includer ? file_in(sources, path_folder(includer), include->name) : NULL;
    for (guint i = 0; !found && i < folders->len; i++)
        found = file_in(sources, folders->pdata[i], include->name);
    return found;
}

const Directive *source_condition(const Source *source, const Directive *line)
{
    return line->condition > 1 || (line->condition == 1 && source->guard.length == 0)
               ? &source->directives[line->condition - 1]
               : NULL;
}

bool source_is_fortran(const Source *source)
{
    Lexer lexer = lexer_for_file(source->text);
    Token token = lexer_next(&lexer);
    while (token.kind == TOKEN_DIRECTIVE)
        token = lexer_next(&lexer);
    /* In the fixed form, a C in the first column starts a comment. */
    const char *start = token.text.start;
    bool is_comment =
        slice_is(token.text, "C") && (start == source->text.start || start[-1] == '\n');
    return token_is(token, '!') || is_comment ||
           (!slice_holds(source->text, ";") &&
            slice_matches(source->text, "(?im)^ +(integer|parameter|external|common)\\b"));
}
