#include "plan/include_context.h"

#include "base/lock.h"
#include "base/paths.h"
#include "plan/layout_words.h"

#include <string.h>

struct ContextFiles {
    Arena *arena;
    const Project *project;
    Sources *sources;
    pthread_mutex_t lock; /* of the arena and all below */
    const IncludeGraph *graph;
    GHashTable *outlines; /* a Source, or the Directive up to which one counts -> Outline */
    GHashTable *links;    /* folders -> the `links` of their View */
    GHashTable *origins;  /* Source -> Origin, for those that only the system's folders supply */
};

typedef struct {
    const Directive *line;
    const Source *file;
} Link;

/* What one list of include folders makes of the header. */
typedef struct {
    GHashTable *reached; /* Source: the header and all that it includes */
    GHashTable *links;   /* Source -> its Link list */
    const Strings *folders;
    const char *key;
} View;

/* What the graph shows of one file. */
typedef struct {
    const Directive *lead; /* its include that leads to the header */
    uint64_t reached;      /* a sum over the files that matter, and that it includes up to there */
} Mark;

struct Contexts {
    Arena *arena;
    ContextFiles *files;
    const IncludeGraph *graph;
    const Source *header;
    GHashTable *views;  /* folders -> View */
    LayoutWords *words; /* of those files, and of all that may set or declare one of their words */
    GHashTable *gathered;  /* Source: those that a view reaches */
    GHashTable *suppliers; /* Source, or the Outline of a source's start: others that declare what
                              those need */
    GHashTable *unneeded;  /* Source: others that do not */
    GHashTable *traced;  /* GraphFile: those whose includes have their conditions among the words */
    GHashTable *matters; /* Source -> whether it sets one of the words */
    GPtrArray *preceding; /* GraphFile: those that may come before the header */
    Mark *marks;          /* for each file of the graph */
    Strings *ambiguous;   /* NULL until `marks` has its sums */
    bool has_key, has_grown;
};

ContextFiles *context_files_new(const Project *project)
{
    Arena *arena = arena_own(project->workspace->arena, arena_new(), (GDestroyNotify)arena_free);
    ContextFiles *files = ARENA_NEW(arena, ContextFiles);
    *files = (ContextFiles){arena,
                            project,
                            project->workspace->sources,
                            PTHREAD_MUTEX_INITIALIZER,
                            NULL,
                            arena_table(arena, NULL, NULL),
                            arena_table(arena, NULL, NULL),
                            arena_table(arena, NULL, NULL)};
    return files;
}

const IncludeGraph *context_files_graph(ContextFiles *files)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&files->lock);
    if (!files->graph)
        files->graph = include_graph_new(files->arena, files->project);
    return files->graph;
}

typedef enum {
    OF_PROJECT,
    OF_DEPENDENCY,
    OF_C_LIBRARY,
} Origin;

static Origin origin_of(ContextFiles *files, const Source *file)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&files->lock);
    return (Origin)GPOINTER_TO_INT(g_hash_table_lookup(files->origins, file));
}

/* `end` is as for outline_of. */
static const Outline *outline_up_to(ContextFiles *files, const Source *file, const Directive *end)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&files->lock);
    void *key = end ? (void *)end : (void *)file;
    if (!g_hash_table_contains(files->outlines, key))
        g_hash_table_insert(files->outlines, key, (void *)outline_of(files->arena, file, end));
    return g_hash_table_lookup(files->outlines, key);
}

/* Of a source's code before the line. NULL where it has none. */
static const Outline *code_before(ContextFiles *files, const Source *source, const Directive *line)
{
    return source->first_code < line->line.start ? outline_up_to(files, source, line) : NULL;
}

/* The caller holds the lock. */
static const Source *included_by(ContextFiles *files, const Source *source, const Directive *line,
                                 const Strings *folders)
{
    const char *own = source_resolve(files->sources, source->path, line, folders);
    const char *path = own ? own : system_header(files->sources, NULL, line);
    const Source *found = path ? source_load(files->sources, path, NULL) : NULL;
    const GraphFile *listed = g_hash_table_lookup(files->graph->by_source, found);
    if (found && (listed ? listed->of_system : !own)) {
        g_autofree char *top = g_strndup(line->name.start, line->name.length);
        top[strcspn(top, "/")] = '\0';
        g_hash_table_insert(
            files->origins, (void *)found,
            GINT_TO_POINTER(strings_have(files->project->contract->known_targets.c_library, top)
                                ? OF_C_LIBRARY
                                : OF_DEPENDENCY));
    }
    return found;
}

static const GPtrArray *links_of(ContextFiles *files, const View *view, const Source *source)
{
    g_autoptr(HeldLock) held G_GNUC_UNUSED = lock_take(&files->lock);
    GPtrArray *links = g_hash_table_lookup(view->links, source);
    if (links)
        return links;
    links = arena_list(files->arena);
    for (const Directive *line = source->directives;
         line < source->directives + source->directive_count; line++) {
        const GPtrArray *named =
            line->kind == DIRECTIVE_INCLUDE ? include_graph_expand(files->graph, line) : NULL;
        for (guint i = 0; line->kind == DIRECTIVE_INCLUDE && i < (named ? named->len : 1); i++) {
            Link link = {line,
                         included_by(files, source, named ? named->pdata[i] : line, view->folders)};
            if (link.file)
                g_ptr_array_add(links, arena_copy(files->arena, &link, sizeof link));
        }
    }
    g_hash_table_insert(view->links, (void *)source, links);
    return links;
}

/* The file and all that it includes, but for those already `seen` or in the view. */
static GPtrArray *follow(const Contexts *contexts, const View *view, const Source *first,
                         GHashTable *seen)
{
    GPtrArray *found = g_ptr_array_new();
    if (first && g_hash_table_add(seen, (void *)first) &&
        !g_hash_table_contains(view->reached, first))
        g_ptr_array_add(found, (void *)first);
    EACH (const Source, source, found) {
        const GPtrArray *links = links_of(contexts->files, view, source);
        EACH (const Link, link, links)
            if (g_hash_table_add(seen, (void *)link->file) &&
                !g_hash_table_contains(view->reached, link->file))
                g_ptr_array_add(found, (void *)link->file);
    }
    return found;
}

/* A source's first unconditional include that leads to the header, or else its last. */
static void mark_leads(Contexts *contexts, const GraphFile *header)
{
    g_autoptr(GPtrArray) above = include_graph_above(contexts->graph, header);
    EACH (const GraphFile, file, above)
        for (guint i = 0; i < file->includers->len; i++) {
            Inclusion inclusion = g_array_index(file->includers, Inclusion, i);
            const Directive *line = inclusion.line;
            const Directive **lead = &contexts->marks[inclusion.file->index].lead;
            if (!*lead || (line->depth == 0 ? (*lead)->depth > 0 || line < *lead
                                            : (*lead)->depth > 0 && line > *lead))
                *lead = line;
        }
}

/* The end of the lines that may come before the header. */
static const Directive *end_of(const Contexts *contexts, const GraphFile *file)
{
    const Directive *lead = file->is_source ? contexts->marks[file->index].lead : NULL;
    return lead ? lead + 1 : file->source->directives + file->source->directive_count;
}

/* The sources that lead to the header, and all that they include up to there. It passes over the
 * files that are `left_out`, and adds to those what it finds. */
static GPtrArray *find_preceding(const Contexts *contexts, bool *left_out)
{
    GPtrArray *found = g_ptr_array_new();
    EACH (GraphFile, file, contexts->graph->files)
        if (file->is_source && contexts->marks[file->index].lead && !left_out[file->index]) {
            left_out[file->index] = true;
            g_ptr_array_add(found, file);
        }
    EACH (const GraphFile, file, found)
        for (guint i = 0; i < file->included->len; i++) {
            Inclusion below = g_array_index(file->included, Inclusion, i);
            if (!left_out[below.file->index] && below.line < end_of(contexts, file)) {
                left_out[below.file->index] = true;
                g_ptr_array_add(found, (void *)below.file);
            }
        }
    return found;
}

Contexts *contexts_new(ContextFiles *files, const char *header)
{
    Arena *arena = arena_new();
    const IncludeGraph *graph = context_files_graph(files);
    Contexts *contexts = ARENA_NEW(arena, Contexts);
    *contexts = (Contexts){
        .arena = arena,
        .files = files,
        .graph = graph,
        .header = source_load(files->sources, header, NULL),
        .views = arena_table(arena, NULL, NULL),
        .words = layout_words_new(arena),
        .gathered = arena_table(arena, NULL, NULL),
        .suppliers = arena_table(arena, NULL, NULL),
        .unneeded = arena_table(arena, NULL, NULL),
        .traced = arena_table(arena, NULL, NULL),
        .matters = arena_table(arena, NULL, NULL),

        .marks = arena_alloc(arena, graph->files->len * sizeof(Mark)),
    };
    const GraphFile *listed = g_hash_table_lookup(graph->by_source, contexts->header);
    if (listed)
        mark_leads(contexts, listed);
    g_autofree bool *none = g_new0(bool, graph->files->len);
    contexts->preceding =
        arena_own(arena, find_preceding(contexts, none), (GDestroyNotify)g_ptr_array_unref);
    return contexts;
}

void contexts_free(Contexts *contexts)
{
    arena_free(contexts->arena);
}

static bool sets_a_word(const Contexts *contexts, const Directive *line)
{
    return (line->kind == DIRECTIVE_DEFINE || line->kind == DIRECTIVE_UNDEF) &&
           (sets_reserved_name(line) || layout_words_hold(contexts->words, line->name));
}

/* Whether the header may parse without the line too, and then mean something else. */
static bool has_alternative(const Contexts *contexts, const Source *file, const Directive *line)
{
    void *definer = (void *)file;
    g_hash_table_lookup_extended(contexts->graph->definers, &line->name, NULL, &definer);
    return definer != file || line->kind == DIRECTIVE_UNDEF || sets_reserved_name(line) ||
           layout_words_test(contexts->words, line->name) ||
           layout_words_know(contexts->words, line->name);
}

static bool is_one_of_several_suppliers(const Contexts *contexts, const Source *file)
{
    return g_hash_table_contains(contexts->suppliers, file) &&
           layout_words_have_rival(contexts->words, outline_up_to(contexts->files, file, NULL));
}

/* For each file of the graph, whether it includes this one before the header. With `surely`, under
 * no condition. */
static bool *find_includers(const Contexts *contexts, const GraphFile *file, bool surely)
{
    bool *includes = g_new0(bool, contexts->graph->files->len);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, (void *)file);
    includes[file->index] = true;
    EACH (const GraphFile, below, queue)
        for (guint i = 0; i < below->includers->len; i++) {
            Inclusion above = g_array_index(below->includers, Inclusion, i);
            if (includes[above.file->index] || above.line >= end_of(contexts, above.file) ||
                (surely && source_condition(above.file->source, above.line)))
                continue;
            includes[above.file->index] = true;
            g_ptr_array_add(queue, (void *)above.file);
        }
    return includes;
}

/* Adds the conditions under which a source may or may not include the file. */
static void take_ways_to(Contexts *contexts, const GraphFile *file)
{
    if (!g_hash_table_add(contexts->traced, (void *)file))
        return;
    g_autofree bool *may = find_includers(contexts, file, false);
    g_autofree bool *surely = find_includers(contexts, file, true);
    g_autoptr(GPtrArray) doubtful = find_preceding(contexts, surely);
    EACH (const GraphFile, includer, doubtful)
        for (guint i = 0; may[includer->index] && i < includer->included->len; i++) {
            Inclusion below = g_array_index(includer->included, Inclusion, i);
            if (may[below.file->index] && below.line < end_of(contexts, includer))
                layout_words_add_conditions(contexts->words, includer->source, below.line);
        }
}

/* A word that a file outside the header's includes sets brings the words of its value and of its
 * conditions. */
static void take_settings(Contexts *contexts, const GraphFile *file)
{
    const Source *source = file->source;
    const Directive *end = end_of(contexts, file);
    for (const Directive *line = source->directives; line < end; line++)
        if (sets_a_word(contexts, line)) {
            layout_words_add_line(contexts->words, source, line);
            if (has_alternative(contexts, source, line))
                take_ways_to(contexts, file);
        }
    if (is_one_of_several_suppliers(contexts, source))
        take_ways_to(contexts, file);
}

static void settle(Contexts *contexts)
{
    layout_words_settle(contexts->words);
    do
        EACH (const GraphFile, file, contexts->preceding) {
            if (!file->of_system && !g_hash_table_contains(contexts->gathered, file->source))
                take_settings(contexts, file);
        }
    while (layout_words_settle(contexts->words));
    contexts->has_grown |= contexts->has_key;
    g_hash_table_remove_all(contexts->matters);
    g_hash_table_remove_all(contexts->unneeded);
    contexts->ambiguous = NULL;
}

/* An installed dependency takes its settings from the macros that it tests. The C library's are the
 * reserved names. */
static void gather(Contexts *contexts, const View *view, const Source *file)
{
    ContextFiles *files = contexts->files;
    Origin origin = file == contexts->header ? OF_PROJECT : origin_of(files, file);
    const Outline *outline = outline_up_to(files, file, NULL);
    layout_words_declare(contexts->words, outline);
    if (origin == OF_DEPENDENCY)
        layout_words_add_settings(contexts->words, file);
    if (origin != OF_PROJECT)
        return;
    layout_words_offer(contexts->words, outline);
    layout_words_add(contexts->words, outline->unnamed);
    if (file == contexts->header)
        layout_words_add(contexts->words, outline->own);
    const GPtrArray *links = links_of(files, view, file);
    EACH (const Link, link, links)
        if (g_ptr_array_find(outline->fragments, link->line, NULL))
            layout_words_add(contexts->words, outline_up_to(files, link->file, NULL)->all);
}

static View *view_through(Contexts *contexts, const Strings *folders)
{
    View *view = g_hash_table_lookup(contexts->views, folders);
    if (view)
        return view;
    Arena *arena = contexts->arena;
    ContextFiles *files = contexts->files;
    view = ARENA_NEW(arena, View);
    pthread_mutex_lock(&files->lock);
    if (!g_hash_table_contains(files->links, folders))
        g_hash_table_insert(files->links, (void *)folders, arena_table(files->arena, NULL, NULL));
    *view = (View){arena_table(arena, NULL, NULL), g_hash_table_lookup(files->links, folders),
                   folders, NULL};
    pthread_mutex_unlock(&files->lock);
    g_hash_table_insert(contexts->views, (void *)folders, view);

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) reached = follow(contexts, view, contexts->header, seen);
    g_autoptr(GChecksum) paths = g_checksum_new(G_CHECKSUM_SHA1);
    guint gathered = g_hash_table_size(contexts->gathered);
    EACH (Source, file, reached) {
        g_hash_table_add(view->reached, file);
        g_checksum_update(paths, (const guchar *)file->path, -1);
        if (g_hash_table_add(contexts->gathered, file))
            gather(contexts, view, file);
    }
    if (g_hash_table_size(contexts->gathered) > gathered)
        settle(contexts);
    view->key = arena_string(arena, g_checksum_get_string(paths));
    return view;
}

bool context_mentions(const Contexts *contexts, Slice word)
{
    return layout_words_hold(contexts->words, word);
}

bool contexts_have_grown(Contexts *contexts)
{
    bool grown = contexts->has_grown;
    contexts->has_grown = false;
    return grown;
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
        if (origin_of(contexts->files, file) == OF_PROJECT && declares_by_language(file))
            return true;
    return false;
}

/* Whether sources that include the file may differ from those that do not. A header of the system
 * matters only through a macro that the project tests. */
static bool file_matters(Contexts *contexts, const Source *file, bool of_system)
{
    void *verdict = NULL;
    if (g_hash_table_lookup_extended(contexts->matters, file, NULL, &verdict))
        return verdict != NULL;
    bool matters = is_one_of_several_suppliers(contexts, file);
    for (const Directive *line = file->directives;
         !matters && line < file->directives + file->directive_count; line++)
        matters = of_system ? line->kind == DIRECTIVE_DEFINE &&
                                  layout_words_test(contexts->words, line->name) &&
                                  !sets_reserved_name(line)
                            : sets_a_word(contexts, line) && has_alternative(contexts, file, line);
    g_hash_table_insert(contexts->matters, (void *)file, GINT_TO_POINTER(matters));
    return matters;
}

static void append_line(GString *key, const Directive *line)
{
    g_string_append_len(key, line->line.start, (gssize)line->line.length);
}

/* What the source itself sets and declares before the include. What it includes before a setting
 * counts too, as it may undo that. */
static void add_own(Contexts *contexts, const Source *source, const Directive *include,
                    GString *key)
{
    size_t kept = key->len;
    for (const Directive *line = source->directives; line < include; line++) {
        bool sets = sets_a_word(contexts, line) ||
                    (line->kind == DIRECTIVE_PRAGMA && slice_is(line->name, "pack"));
        if (sets || line->kind == DIRECTIVE_INCLUDE || line->kind == DIRECTIVE_IF ||
            line->kind == DIRECTIVE_ELSE || line->kind == DIRECTIVE_ENDIF)
            append_line(key, line);
        kept = sets ? key->len : kept;
    }
    g_string_truncate(key, kept);
    const Outline *code = code_before(contexts->files, source, include);
    if (code && layout_words_need(contexts->words, code))
        g_string_append_len(key, source->first_code, include->line.start - source->first_code);
}

static void append_conditions(GString *key, const Source *source, const Directive *line)
{
    while ((line = source_condition(source, line)))
        append_line(key, line);
}

/* Offers what comes before the header and declares what it lacks. Returns whether there was any. */
static bool take_suppliers(Contexts *contexts, const GPtrArray *before, const Outline *own)
{
    bool any = own && layout_words_need(contexts->words, own) &&
               g_hash_table_add(contexts->suppliers, (void *)own);
    if (any)
        layout_words_offer(contexts->words, own);
    EACH (Source, file, before) {
        if (g_hash_table_contains(contexts->gathered, file) ||
            g_hash_table_contains(contexts->suppliers, file) ||
            g_hash_table_contains(contexts->unneeded, file) ||
            origin_of(contexts->files, file) != OF_PROJECT)
            continue;
        const Outline *outline = outline_up_to(contexts->files, file, NULL);
        bool supplies = layout_words_need(contexts->words, outline);
        g_hash_table_add(supplies ? contexts->suppliers : contexts->unneeded, file);
        if (!supplies)
            continue;
        any = true;
        layout_words_offer(contexts->words, outline);
    }
    return any;
}

/* One of the header's own includes may lead back to it. */
static gboolean leads_to_header(void *file, void *same G_GNUC_UNUSED, void *data)
{
    const Contexts *contexts = data;
    const GraphFile *listed = g_hash_table_contains(contexts->gathered, file)
                                  ? g_hash_table_lookup(contexts->graph->by_source, file)
                                  : NULL;
    return file == contexts->header || (listed && contexts->marks[listed->index].lead);
}

char *context_key(Contexts *contexts, const Source *source, size_t include, const Strings *folders,
                  bool *reaches)
{
    const View *view = view_through(contexts, folders);
    const GPtrArray *links = links_of(contexts->files, view, source);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) before = g_ptr_array_new();
    g_autoptr(GPtrArray) lines = g_ptr_array_new(); /* the include that brings each of those */
    EACH (const Link, link, links) {
        if (link->line > &source->directives[include])
            break;
        g_ptr_array_extend_and_steal(before, follow(contexts, view, link->file, seen));
        while (lines->len < before->len)
            g_ptr_array_add(lines, (void *)link->line);
    }
    *reaches = g_hash_table_find(seen, leads_to_header, contexts) != NULL;
    while (take_suppliers(contexts, before,
                          code_before(contexts->files, source, &source->directives[include])))
        settle(contexts);
    contexts->has_key = true;

    g_autoptr(Strings) parts = g_ptr_array_new();
    EACH (const Source, file, before)
        if (file_matters(contexts, file, origin_of(contexts->files, file) != OF_PROJECT)) {
            GString *part = g_string_new(file->path);
            append_conditions(part, source, lines->pdata[file_index]);
            g_ptr_array_add(parts, (void *)intern_take(g_string_free(part, FALSE)));
        }
    strings_sort(parts);
    GString *key = g_string_new(view->key);
    add_own(contexts, source, &source->directives[include], key);
    EACH (const char, part, parts)
        g_string_append(key, part);
    return g_string_free(key, FALSE);
}

/* Adds the file to the sum of each source that includes it before the header, with the conditions
 * of the first way there. */
static void mark_includers(Contexts *contexts, const GraphFile *file)
{
    g_autofree bool *includes = find_includers(contexts, file, false);
    g_autoptr(GString) text = g_string_new("");
    EACH (const GraphFile, source, contexts->preceding) {
        g_string_truncate(text, 0);
        if (!source->is_source || !includes[source->index] || source == file)
            continue;
        const Inclusion *way = &g_array_index(source->included, Inclusion, 0);
        while (!includes[way->file->index])
            way++;
        append_conditions(text, source->source, way->line);
        uint64_t mixed =
            ((uint64_t)g_string_hash(text) << 32 | (file->index + 1)) * 0x9E3779B97F4A7C15U;
        contexts->marks[source->index].reached += (mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9U;
    }
}

const Strings *context_ambiguous_names(Contexts *contexts)
{
    if (contexts->ambiguous)
        return contexts->ambiguous;
    contexts->ambiguous = arena_list(contexts->arena);
    EACH (const GraphFile, file, contexts->preceding)
        contexts->marks[file->index].reached = 0;
    EACH (const GraphFile, file, contexts->preceding) {
        bool is_gathered = g_hash_table_contains(contexts->gathered, file->source);
        if (!is_gathered && (file->includers->len == 0 ||
                             !(g_hash_table_contains(contexts->suppliers, file->source) ||
                               file_matters(contexts, file->source, file->of_system))))
            continue;
        if (!is_gathered)
            mark_includers(contexts, file);
        if (file->has_namesake)
            strings_add_once(contexts->ambiguous, path_name(file->path));
    }
    return contexts->ambiguous;
}

void context_add_coarse_key(Contexts *contexts, const GraphFile *source, GString *key)
{
    context_ambiguous_names(contexts);
    const Mark *mark = &contexts->marks[source->index];
    g_string_append_printf(key, " %" G_GUINT64_FORMAT " ", mark->reached);
    if (mark->lead)
        add_own(contexts, source->source, mark->lead, key);
}
