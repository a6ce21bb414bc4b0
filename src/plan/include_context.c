#include "plan/include_context.h"

#include "base/lock.h"
#include "base/paths.h"
#include "plan/layout_words.h"

#include <string.h>

struct ContextFiles {
    Arena *arena;
    Sources *sources;
    const Strings *c_library;
    Strings *system_folders;
    pthread_mutex_t lock; /* of the arena and the tables */
    GHashTable *words;    /* Source -> LayoutWords */
    GHashTable *links;    /* folders -> the `links` of their View */
};

/* What one list of include folders makes of the header. */
typedef struct {
    GHashTable *reached; /* Source: the header and all that it includes */
    GHashTable *links;   /* Source -> the Source list that it includes */
    const char *key;
} View;

struct Contexts {
    Arena *arena;
    ContextFiles *files;
    const char *header;
    GHashTable *views;    /* folders -> View */
    LayoutWords *words;   /* of the reached files */
    GHashTable *settled;  /* Slice: the macros that they define under no condition */
    GHashTable *gathered; /* Source: those whose words are in */
    GHashTable *matters;  /* Source -> whether it sets one of the words */
};

static void gather_settled(Contexts *contexts, const Source *file)
{
    unsigned guards = source_guard(file).length > 0;
    for (size_t i = 2 * (size_t)guards; i < file->directive_count; i++)
        if (file->directives[i].kind == DIRECTIVE_DEFINE && file->directives[i].depth <= guards)
            g_hash_table_add(contexts->settled, (void *)&file->directives[i].name);
}

ContextFiles *context_files_new(const Project *project)
{
    Arena *arena = arena_own(project->workspace->arena, arena_new(), (GDestroyNotify)arena_free);
    ContextFiles *files = ARENA_NEW(arena, ContextFiles);
    *files = (ContextFiles){arena,
                            project->workspace->sources,
                            project->contract->known_targets.c_library,
                            arena_list(arena),
                            PTHREAD_MUTEX_INITIALIZER,
                            arena_table(arena, NULL, NULL),
                            arena_table(arena, NULL, NULL)};
    strings_add_vector(
        files->system_folders,
        (char *[]){"/usr/local/include", ("/usr/include/" ABICHECK_HOST), "/usr/include", NULL});
    return files;
}

/* Adds the installed header that the line includes, unless it is the C library's. */
static void add_dependency(const ContextFiles *files, const char *includer, const Directive *line,
                           Strings *paths)
{
    g_autofree char *top = g_strndup(line->name.start, line->name.length);
    top[strcspn(top, "/")] = '\0';
    const char *path = strings_have(files->c_library, top)
                           ? NULL
                           : source_resolve(files->sources, includer, line, files->system_folders);
    if (path)
        strings_add(paths, path_real(path));
}

/* An installed dependency takes its settings from the macros that it tests. */
static void add_settings_of_dependencies(const ContextFiles *files, const Source *file,
                                         LayoutWords *words)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(Strings) queue = g_ptr_array_new();
    strings_add(queue, file->path);
    EACH (char, path, queue) {
        const Source *source =
            g_hash_table_add(seen, path) ? source_load(files->sources, path, NULL) : NULL;
        for (size_t i = 0; source && i < source->directive_count; i++) {
            const Directive *line = &source->directives[i];
            if (line->kind == DIRECTIVE_INCLUDE)
                add_dependency(files, path_index > 0 ? path : NULL, line, queue);
            else if (path_index > 0 && (line->kind == DIRECTIVE_IF || line->kind == DIRECTIVE_ELSE))
                layout_words_add_line(words, line);
        }
    }
}

static const LayoutWords *words_of(ContextFiles *files, Source *file)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&files->lock);
    LayoutWords *words = g_hash_table_lookup(files->words, file);
    if (!words) {
        words = layout_words_of(files->arena, file);
        add_settings_of_dependencies(files, file, words);
        g_hash_table_insert(files->words, file, words);
    }
    return words;
}

static GHashTable *links_through(ContextFiles *files, const Strings *folders)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&files->lock);
    if (!g_hash_table_contains(files->links, folders))
        g_hash_table_insert(files->links, (void *)folders, arena_table(files->arena, NULL, NULL));
    return g_hash_table_lookup(files->links, folders);
}

Contexts *contexts_new(ContextFiles *files, const char *header)
{

    Arena *arena = arena_new();
    Contexts *contexts = ARENA_NEW(arena, Contexts);
    *contexts = (Contexts){
        .arena = arena,
        .files = files,
        .header = header,
        .views = arena_table(arena, NULL, NULL),
        .words = layout_words_new(arena),
        .settled = arena_table(arena, slice_hash, slice_equal),
        .gathered = arena_table(arena, NULL, NULL),
        .matters = arena_table(arena, NULL, NULL),
    };
    return contexts;
}

void contexts_free(Contexts *contexts)
{
    arena_free(contexts->arena);
}

/* The files that the first `count` directives include. */
static GPtrArray *included_by(Contexts *contexts, Arena *arena, const Source *source, size_t count,
                              const Strings *folders)
{
    GPtrArray *included = arena_list(arena);
    for (size_t i = 0; i < count; i++) {
        const Directive *directive = &source->directives[i];
        const char *path =
            directive->kind == DIRECTIVE_INCLUDE
                ? source_resolve(contexts->files->sources, source->path, directive, folders)
                : NULL;
        const Source *found = path ? source_load(contexts->files->sources, path, NULL) : NULL;
        if (found)
            g_ptr_array_add(included, (void *)found);
    }
    return included;
}

/* The queued files and all that they include, but for those already `seen` or in the view. */
static GPtrArray *follow(Contexts *contexts, View *view, GPtrArray *queue, GHashTable *seen,
                         const Strings *folders)
{
    GPtrArray *files = g_ptr_array_new();
    EACH (Source, source, queue) {
        if (g_hash_table_contains(view->reached, source) || !g_hash_table_add(seen, source))
            continue;
        g_ptr_array_add(files, source);
        g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&contexts->files->lock);
        GPtrArray *links = g_hash_table_lookup(view->links, source);
        if (!links) {
            links = included_by(contexts, contexts->files->arena, source, source->directive_count,
                                folders);
            g_hash_table_insert(view->links, source, links);
        }
        g_ptr_array_extend(queue, links, NULL, NULL);
    }
    return files;
}

static View *view_through(Contexts *contexts, const Strings *folders)
{
    View *view = g_hash_table_lookup(contexts->views, folders);
    if (view)
        return view;
    Arena *arena = contexts->arena;
    view = ARENA_NEW(arena, View);
    *view = (View){arena_table(arena, NULL, NULL), links_through(contexts->files, folders), NULL};
    g_hash_table_insert(contexts->views, (void *)folders, view);

    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    const Source *header = source_load(contexts->files->sources, contexts->header, NULL);
    if (header)
        g_ptr_array_add(queue, (void *)header);
    g_autoptr(GPtrArray) files = follow(contexts, view, queue, view->reached, folders);
    g_autoptr(GChecksum) paths = g_checksum_new(G_CHECKSUM_SHA1);
    EACH (Source, file, files) {
        g_checksum_update(paths, (const guchar *)file->path, -1);
        if (g_hash_table_add(contexts->gathered, file)) {
            layout_words_add(contexts->words, words_of(contexts->files, file));
            gather_settled(contexts, file);
            g_hash_table_remove_all(contexts->matters);
        }
    }
    layout_words_settle(contexts->words);
    view->key = arena_string(arena, g_checksum_get_string(paths));
    return view;
}

static bool sets_a_word(const Contexts *contexts, const Directive *directive)
{
    return (directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF) &&
           !g_hash_table_contains(contexts->settled, &directive->name) &&
           layout_words_hold(contexts->words, directive->name);
}

static bool sets_context(const Contexts *contexts, const Directive *directive)
{
    return sets_a_word(contexts, directive) ||
           (directive->kind == DIRECTIVE_PRAGMA && slice_is(directive->name, "pack"));
}

bool context_mentions(const Contexts *contexts, Slice word)
{
    return layout_words_hold(contexts->words, word);
}

/* The usual test only opens or closes extern "C", or defines a macro that does. */
static bool declares_by_language(const Source *file)
{
    const Directive *end = file->directives + file->directive_count;
    for (const Directive *test = file->directives; test < end; test++) {
        if ((test->kind != DIRECTIVE_IF && test->kind != DIRECTIVE_ELSE) ||
            !slice_holds(test->line, "__cplusplus"))
            continue;
        unsigned open = 1;
        const Directive *last = test;
        while (open > 0 && ++last < end)
            open += (unsigned)((last->kind == DIRECTIVE_IF) - (last->kind == DIRECTIVE_ENDIF));
        Lexer lexer = lexer_for_file((Slice){
            test->line.start, last < end ? (size_t)(last->line.start - test->line.start) : 0});
        Token before = {0};
        for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END; before = token)
            if (token_is(token, ';') && !token_is(before, '}') && !token_is(before, ')'))
                return true;
    }
    return false;
}

bool context_depends_on_language(const Contexts *contexts)
{
    GHashTableIter each;
    const Source *file = NULL;
    for (g_hash_table_iter_init(&each, contexts->gathered);
         g_hash_table_iter_next(&each, (void **)&file, NULL);)
        if (declares_by_language(file))
            return true;
    return false;
}

static bool file_matters(Contexts *contexts, const Source *file)
{
    void *verdict = NULL;
    if (!g_hash_table_lookup_extended(contexts->matters, file, NULL, &verdict)) {
        for (size_t i = 0; !verdict && i < file->directive_count; i++)
            verdict = sets_a_word(contexts, &file->directives[i]) ? contexts : NULL;
        g_hash_table_insert(contexts->matters, (void *)file, verdict);
    }
    return verdict != NULL;
}

void context_add_own(Contexts *contexts, const Source *source, GString *key)
{
    static const Strings no_folders;
    size_t kept = key->len;
    for (size_t i = 0; i < source->directive_count; i++) {
        const Directive *directive = &source->directives[i];
        if (sets_context(contexts, directive))
            g_string_append_len(key, directive->line.start, (gssize)directive->line.length);
        if (directive->kind != DIRECTIVE_INCLUDE)
            continue;
        const char *path =
            memchr(directive->name.start, '/', directive->name.length)
                ? NULL
                : source_resolve(contexts->files->sources, source->path, directive, &no_folders);
        const Source *beside = path ? source_load(contexts->files->sources, path, NULL) : NULL;
        if (beside && !g_hash_table_contains(contexts->gathered, beside) &&
            file_matters(contexts, beside))
            g_string_append(key, beside->path);
        kept = key->len;
    }
    g_string_truncate(key, kept);
}

bool context_reaches_header(Contexts *contexts, const Source *source, const Strings *folders)
{
    View *view = view_through(contexts, folders);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *queue =
        included_by(contexts, contexts->arena, source, source->directive_count, folders);
    g_ptr_array_unref(follow(contexts, view, queue, seen, folders));
    return g_ptr_array_find(queue, source_load(contexts->files->sources, contexts->header, NULL),
                            NULL);
}

char *context_key(Contexts *contexts, const Source *source, size_t include, const Strings *folders)
{
    View *view = view_through(contexts, folders);
    GString *key = g_string_new(view->key);
    for (size_t i = 0; i < include; i++) {
        const Directive *directive = &source->directives[i];
        if (sets_context(contexts, directive))
            g_string_append_len(key, directive->line.start, (gssize)directive->line.length);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) files =
        follow(contexts, view, included_by(contexts, contexts->arena, source, include + 1, folders),
               seen, folders);
    g_autoptr(Strings) paths = g_ptr_array_new();
    EACH (const Source, file, files)
        if (file_matters(contexts, file))
            strings_add(paths, file->path);
    strings_sort(paths);
    EACH (const char, path, paths)
        g_string_append(key, path);
    return g_string_free(key, FALSE);
}
