#include "plan/include_context.h"

#include "base/paths.h"
#include "plan/approach.h"
#include "plan/layout_words.h"

#include <string.h>

/* What one list of include folders makes of the header. */
typedef struct {
    const Strings *folders;
    GHashTable *certain; /* Source: the header, and all that it includes under no condition */
    const char *key;
} View;

struct Contexts {
    Arena *arena;
    ContextFiles *files;
    const IncludeGraph *graph;
    const Source *header;
    Approach approach;
    LayoutWords *words;
    GHashTable *views;    /* folders -> View */
    GHashTable *gathered; /* Source: those that the header may include, through any of them */
    GHashTable *certain;  /* Source: those that are certain in any of them */
    GHashTable
        *suppliers; /* others that declare what those need: a Source, or a source's first Outline */
    GHashTable *unneeded; /* Source: others that do not */
    GHashTable *traced;  /* GraphFile: those whose includes have their conditions among the words */
    GHashTable *matters; /* Source -> the answer of file_matters */
    uint64_t *sums;      /* for each source of the graph, over the files that matter on its way */
    Strings *ambiguous;  /* NULL while `sums` is out of date */
    bool has_key, has_grown;
};

/* Of a source's code before the line. NULL where it has none. */
static const Outline *code_before(ContextFiles *files, const Source *source, const Directive *line)
{
    return source->first_code < line->line.start ? context_files_outline(files, source, line)
                                                 : NULL;
}

/* The file and all that it includes, but for those already `seen` and those that the header
 * includes anyway. With `surely`, only what it includes under no condition. */
static GPtrArray *follow(const Contexts *contexts, const View *view, const Source *first,
                         GHashTable *seen, bool surely)
{
    GPtrArray *found = g_ptr_array_new();
    if (first && g_hash_table_add(seen, (void *)first) &&
        !g_hash_table_contains(view->certain, first))
        g_ptr_array_add(found, (void *)first);
    EACH (const Source, source, found) {
        const GPtrArray *links = context_files_links(contexts->files, source, view->folders);
        EACH (const Link, link, links)
            if (!(surely && source_condition(source, link->line)) &&
                g_hash_table_add(seen, (void *)link->file) &&
                !g_hash_table_contains(view->certain, link->file))
                g_ptr_array_add(found, (void *)link->file);
    }
    return found;
}

Contexts *contexts_new(ContextFiles *files, const Source *header)
{
    Arena *arena = arena_new();
    const IncludeGraph *graph = context_files_graph(files);
    Contexts *contexts = ARENA_NEW(arena, Contexts);
    *contexts = (Contexts){
        .arena = arena,
        .files = files,
        .graph = graph,
        .header = header,
        .views = arena_table(arena, NULL, NULL),
        .words = layout_words_new(arena),
        .gathered = arena_table(arena, NULL, NULL),
        .suppliers = arena_table(arena, NULL, NULL),
        .unneeded = arena_table(arena, NULL, NULL),
        .traced = arena_table(arena, NULL, NULL),
        .matters = arena_table(arena, NULL, NULL),
        .certain = arena_table(arena, NULL, NULL),
        .sums = arena_alloc(arena, graph->files->len * sizeof(uint64_t)),
    };
    contexts->approach =
        approach_to(arena, graph, g_hash_table_lookup(graph->by_source, contexts->header));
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
           layout_words_have_rival(contexts->words,
                                   context_files_outline(contexts->files, file, NULL));
}

/* Adds the conditions under which a source may or may not include the file. */
static void take_ways_to(Contexts *contexts, const GraphFile *file)
{
    g_autoptr(GArray) doubts = g_hash_table_add(contexts->traced, (void *)file)
                                   ? approach_doubts(&contexts->approach, file)
                                   : NULL;
    for (guint i = 0; doubts && i < doubts->len; i++) {
        Inclusion doubt = g_array_index(doubts, Inclusion, i);
        layout_words_add_conditions(contexts->words, doubt.file->source, doubt.line);
    }
}

/* A word that a file outside the header's includes sets brings the words of its value and of its
 * conditions. */
static void take_settings(Contexts *contexts, const GraphFile *file)
{
    const Source *source = file->source;
    const Directive *end = approach_end(&contexts->approach, file);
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
        EACH (const GraphFile, file, contexts->approach.files) {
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
    Origin origin = file == contexts->header ? OF_PROJECT : context_files_origin(files, file);
    const Outline *outline = context_files_outline(files, file, NULL);
    layout_words_declare(contexts->words, outline);
    if (origin == OF_DEPENDENCY)
        layout_words_add_settings(contexts->words, file);
    if (origin != OF_PROJECT)
        return;
    layout_words_offer(contexts->words, outline);
    layout_words_add(contexts->words, outline->unnamed);
    if (file == contexts->header)
        layout_words_add(contexts->words, outline->own);
    const GPtrArray *links = context_files_links(files, file, view->folders);
    EACH (const Link, link, links)
        if (g_ptr_array_find(outline->fragments, link->line, NULL))
            layout_words_add(contexts->words, context_files_outline(files, link->file, NULL)->all);
}

static View *view_through(Contexts *contexts, const Strings *folders)
{
    View *view = g_hash_table_lookup(contexts->views, folders);
    if (view)
        return view;
    Arena *arena = contexts->arena;
    view = ARENA_NEW(arena, View);
    *view = (View){folders, arena_table(arena, NULL, NULL), NULL};
    g_hash_table_insert(contexts->views, (void *)folders, view);

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) reached = follow(contexts, view, contexts->header, seen, false);
    g_hash_table_remove_all(seen);
    g_autoptr(GPtrArray) certain = follow(contexts, view, contexts->header, seen, true);
    EACH (Source, file, certain) {
        g_hash_table_add(view->certain, file);
        g_hash_table_add(contexts->certain, file);
    }
    g_autoptr(GChecksum) paths = g_checksum_new(G_CHECKSUM_SHA1);
    guint gathered = g_hash_table_size(contexts->gathered);
    EACH (Source, file, reached) {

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

bool context_depends_on_language(const Contexts *contexts)
{
    GHashTableIter each;
    const Source *file = NULL;
    for (g_hash_table_iter_init(&each, contexts->gathered);
         g_hash_table_iter_next(&each, (void **)&file, NULL);)
        if (context_files_origin(contexts->files, file) == OF_PROJECT && declares_by_language(file))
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
    bool matters = is_one_of_several_suppliers(contexts, file) || leaves_packing_changed(file);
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
            context_files_origin(contexts->files, file) != OF_PROJECT)
            continue;
        const Outline *outline = context_files_outline(contexts->files, file, NULL);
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
    return file == contexts->header || (listed && contexts->approach.leads[listed->index]);
}

char *context_key(Contexts *contexts, const Source *source, size_t include, const Strings *folders,
                  bool *reaches)
{
    const View *view = view_through(contexts, folders);
    const GPtrArray *links = context_files_links(contexts->files, source, view->folders);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) before = g_ptr_array_new();
    g_autoptr(GPtrArray) lines = g_ptr_array_new(); /* the include that brings each of those */
    EACH (const Link, link, links) {
        if (link->line > &source->directives[include])
            break;
        g_ptr_array_extend_and_steal(before, follow(contexts, view, link->file, seen, false));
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
        if (file_matters(contexts, file,
                         context_files_origin(contexts->files, file) != OF_PROJECT)) {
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
    g_autofree bool *includes = approach_includers(&contexts->approach, file);
    g_autoptr(GString) text = g_string_new("");
    EACH (const GraphFile, source, contexts->approach.files) {
        g_string_truncate(text, 0);
        if (!source->is_source || !includes[source->index] || source == file)
            continue;
        const Inclusion *way = &g_array_index(source->included, Inclusion, 0);
        while (!includes[way->file->index])
            way++;
        append_conditions(text, source->source, way->line);
        uint64_t mixed =
            ((uint64_t)g_string_hash(text) << 32 | (file->index + 1)) * 0x9E3779B97F4A7C15U;
        contexts->sums[source->index] += (mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9U;
    }
}

const Strings *context_ambiguous_names(Contexts *contexts)
{
    if (contexts->ambiguous)
        return contexts->ambiguous;
    contexts->ambiguous = arena_list(contexts->arena);
    EACH (const GraphFile, file, contexts->approach.files)
        contexts->sums[file->index] = 0;
    EACH (const GraphFile, file, contexts->approach.files) {
        bool is_certain = g_hash_table_contains(contexts->certain, file->source);
        if (!is_certain && (file->includers->len == 0 ||
                            !(g_hash_table_contains(contexts->suppliers, file->source) ||
                              file_matters(contexts, file->source, file->of_system))))
            continue;
        if (!is_certain)
            mark_includers(contexts, file);
        if (file->has_namesake)
            strings_add_once(contexts->ambiguous, path_name(file->path));
    }
    return contexts->ambiguous;
}

void context_add_coarse_key(Contexts *contexts, const GraphFile *source, GString *key)
{
    context_ambiguous_names(contexts);
    const Directive *lead = contexts->approach.leads[source->index];
    g_string_append_printf(key, " %" G_GUINT64_FORMAT " ", contexts->sums[source->index]);
    if (lead)
        add_own(contexts, source->source, lead, key);
}
