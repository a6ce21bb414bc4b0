#include "plan/include_context.h"

#include "base/paths.h"
#include "plan/approach.h"
#include "plan/include_order.h"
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
    IncludeOrder *order; /* of the files that matter; NULL when it is out of date */
    Strings *ambiguous;  /* made with `order` */
    bool reads_anything; /* it includes a file that only a flag or a dependency names */
    bool
        tests_c_library; /* a condition among the words asks for a macro that a feature may bring */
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

    };
    contexts->approach =
        approach_to(arena, graph, g_hash_table_lookup(graph->by_source, contexts->header));
    return contexts;
}

void contexts_free(Contexts *contexts)
{
    arena_free(contexts->arena);
}

static bool sets_c_library(const Contexts *contexts, const Directive *line)
{
    Reserved reserved = reserved_setting(line);
    return reserved == RESERVED_LAYOUT ||
           (reserved == RESERVED_FEATURE && contexts->tests_c_library);
}

static bool sets_a_word(const Contexts *contexts, const Directive *line)
{
    return (line->kind == DIRECTIVE_DEFINE || line->kind == DIRECTIVE_UNDEF) &&
           (sets_c_library(contexts, line) || layout_words_hold(contexts->words, line->name));
}

/* Whether the header may parse without the line too, and then mean something else. */
static bool has_alternative(const Contexts *contexts, const Source *file, const Directive *line)
{
    return include_graph_contests(contexts->graph, file, line) || line->kind == DIRECTIVE_UNDEF ||
           sets_c_library(contexts, line) || layout_words_test(contexts->words, line->name) ||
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

/* Returns whether the file is a new supplier. */
static bool take_supplier(Contexts *contexts, const Source *file)
{
    if (g_hash_table_contains(contexts->gathered, file) ||
        g_hash_table_contains(contexts->suppliers, file) ||
        g_hash_table_contains(contexts->unneeded, file) ||
        context_files_origin(contexts->files, file) != OF_PROJECT)
        return false;
    const Outline *outline = context_files_outline(contexts->files, file, NULL);
    bool supplies = layout_words_need(contexts->words, outline);
    g_hash_table_add(supplies ? contexts->suppliers : contexts->unneeded, (void *)file);
    if (supplies)
        layout_words_offer(contexts->words, outline);
    return supplies;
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
    /* The header parses without a specialisation, so no other source shows that it lacks one. */
    if (!file->is_source && file->has_templates)
        take_supplier(contexts, source);
    if (is_one_of_several_suppliers(contexts, source))
        take_ways_to(contexts, file);
}

static gboolean has_tested_feature(void *key, void *same G_GNUC_UNUSED, void *data)
{
    const Contexts *contexts = data;
    const Source *file = key;
    bool of_c_library = context_files_origin(contexts->files, file) == OF_C_LIBRARY;
    for (const Directive *line = file->directives;
         of_c_library && line < file->directives + file->directive_count; line++)
        if (line->kind == DIRECTIVE_DEFINE && layout_words_test(contexts->words, line->name))
            for (const Directive *test = line; (test = source_condition(file, test));)
                if (slice_holds(test->line, "__USE_") || slice_holds(test->line, "_SOURCE") ||
                    slice_holds(test->line, "__GLIBC_USE"))
                    return true;
    return false;
}

static void settle(Contexts *contexts)
{
    layout_words_settle(contexts->words);
    do {
        g_hash_table_remove_all(contexts->unneeded);
        contexts->tests_c_library =
            g_hash_table_find(contexts->gathered, has_tested_feature, contexts) != NULL;
        EACH (const GraphFile, file, contexts->approach.files)
            if (!file->of_system && !g_hash_table_contains(contexts->gathered, file->source))
                take_settings(contexts, file);
    } while (layout_words_settle(contexts->words));
    contexts->has_grown |= contexts->has_key;
    g_hash_table_remove_all(contexts->matters);
    g_hash_table_remove_all(contexts->unneeded);
    contexts->order = NULL;
}

/* All of a file that is included within a declaration is part of that, and so is any without a
 * guard that it includes. */
static void gather_fragment(Contexts *contexts, const View *view, const Source *fragment)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_ptr_array_add(files, (void *)fragment);
    EACH (const Source, file, files) {
        if (context_files_origin(contexts->files, file) != OF_PROJECT)
            continue;
        layout_words_add(contexts->words, context_files_outline(contexts->files, file, NULL)->all);
        const GPtrArray *links = context_files_links(contexts->files, file, view->folders);
        EACH (const Link, link, links)
            if (source_guard(link->file).length == 0 && !g_ptr_array_find(files, link->file, NULL))
                g_ptr_array_add(files, (void *)link->file);
    }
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
    layout_words_add_calls(contexts->words, outline);
    if (file == contexts->header)
        layout_words_add(contexts->words, outline->own);
    const GPtrArray *links = context_files_links(files, file, view->folders);
    EACH (const Link, link, links)
        if (g_ptr_array_find(outline->fragments, link->line, NULL))
            gather_fragment(contexts, view, link->file);
    for (const Directive *line = file->directives; line < file->directives + file->directive_count;
         line++)
        contexts->reads_anything |=
            include_is_computed(line) && !include_graph_expand(contexts->graph, line);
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
    return contexts->reads_anything || layout_words_hold(contexts->words, word);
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
    bool matters = is_one_of_several_suppliers(contexts, file) ||
                   leaves_packing_changed(file, file->directives + file->directive_count);
    for (const Directive *line = file->directives;
         !matters && line < file->directives + file->directive_count; line++)
        matters = of_system ? line->kind == DIRECTIVE_DEFINE &&
                                  layout_words_test(contexts->words, line->name) &&
                                  reserved_setting(line) == RESERVED_NONE
                            : sets_a_word(contexts, line) && has_alternative(contexts, file, line);
    g_hash_table_insert(contexts->matters, (void *)file, GINT_TO_POINTER(matters));
    return matters;
}

static void append_line(GString *key, const Directive *line)
{
    g_string_append_len(key, line->line.start, (gssize)line->line.length);
}

static bool has_unnamed_code(const Outline *outline)
{
    EACH (const Passage, passage, outline->unnamed)
        if (passage->text.length > 0)
            return true;
    return outline->calls->len > 0;
}

/* What the source itself sets and declares before the include. What it includes before a setting
 * counts too, as it may undo that. */
static void add_own(Contexts *contexts, const Source *source, const Directive *include,
                    GString *key)
{
    size_t kept = key->len;
    for (const Directive *line = source->directives; line < include; line++) {
        bool sets = sets_a_word(contexts, line) ||
                    (contexts->reads_anything && line->kind == DIRECTIVE_DEFINE) ||
                    (line->kind == DIRECTIVE_PRAGMA && slice_is(line->name, "pack"));
        if (sets || line->kind == DIRECTIVE_INCLUDE || line->kind == DIRECTIVE_IF ||
            line->kind == DIRECTIVE_ELSE || line->kind == DIRECTIVE_ENDIF)
            append_line(key, line);
        kept = sets ? key->len : kept;
    }
    g_string_truncate(key, kept);
    const Outline *code = code_before(contexts->files, source, include);
    if (!code || !(has_unnamed_code(code) || layout_words_need(contexts->words, code)))
        return;
    /* A literal is no part of a layout, and often names the file. */
    Lexer lexer = lexer_for_file(
        (Slice){source->first_code, (size_t)(include->line.start - source->first_code)});
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (token.kind != TOKEN_LITERAL && token.kind != TOKEN_DIRECTIVE)
            g_string_append_printf(key, " %.*s", (int)token.text.length, token.text.start);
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
    EACH (const Source, file, before)
        any |= take_supplier(contexts, file);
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

char *context_key(Contexts *contexts, const Source *source, size_t first, size_t last,
                  const Strings *folders, bool *reaches)
{
    const View *view = view_through(contexts, folders);
    const GraphFile *listed = g_hash_table_lookup(contexts->graph->by_source, source);
    const Directive *lead = listed ? contexts->approach.leads[listed->index] : NULL;
    const Directive *end = lead ? MAX(lead, &source->directives[first]) : &source->directives[last];
    const GPtrArray *links = context_files_links(contexts->files, source, view->folders);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) before = g_ptr_array_new();
    g_autoptr(GPtrArray) lines = g_ptr_array_new(); /* the include that brings each of those */
    EACH (const Link, link, links) {
        if (link->line > end)
            break;
        g_ptr_array_extend_and_steal(before, follow(contexts, view, link->file, seen, false));
        while (lines->len < before->len)
            g_ptr_array_add(lines, (void *)link->line);
    }
    *reaches = g_hash_table_find(seen, leads_to_header, contexts) != NULL;
    while (take_suppliers(contexts, before, code_before(contexts->files, source, end)))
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
    add_own(contexts, source, end, key);
    EACH (const char, part, parts)
        g_string_append(key, part);
    if (lead)
        context_add_coarse_key(contexts, listed, key);
    return g_string_free(key, FALSE);
}

static Ordered describe_ordered(const Contexts *contexts, const GraphFile *file)
{
    const Source *source = file->source;
    Ordered ordered = {file, arena_list(contexts->arena), false,
                       g_hash_table_contains(contexts->certain, source)};
    for (const Directive *line = source->directives;
         !file->of_system && line < source->directives + source->directive_count; line++) {
        ordered.sets_c_library |= sets_c_library(contexts, line);
        if (sets_a_word(contexts, line) && include_graph_contests(contexts->graph, source, line))
            g_ptr_array_add(ordered.names, (void *)&line->name);
    }
    return ordered;
}

static bool counts_in_order(Contexts *contexts, const Ordered *ordered)
{
    const GraphFile *file = ordered->file;
    const Directive *lead = contexts->approach.leads[file->index];
    if (ordered->is_certain)
        return ordered->sets_c_library || ordered->names->len > 0;
    return g_hash_table_contains(contexts->suppliers, file->source) ||
           file_matters(contexts, file->source, file->of_system) ||
           (lead && leaves_packing_changed(file->source, lead));
}

const Strings *context_ambiguous_names(Contexts *contexts)
{
    if (contexts->order)
        return contexts->ambiguous;
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    contexts->ambiguous = arena_list(contexts->arena);
    EACH (GraphFile, file, contexts->approach.files) {
        if (file->includers->len == 0)
            continue;
        Ordered described = describe_ordered(contexts, file);
        bool counts = counts_in_order(contexts, &described);
        if (counts)
            g_ptr_array_add(ordered, arena_copy(contexts->arena, &described, sizeof described));
        if (file->has_namesake &&
            (counts || g_hash_table_contains(contexts->gathered, file->source)))
            strings_add_once(contexts->ambiguous, path_name(file->path));
    }
    contexts->order = include_order_new(contexts->arena, &contexts->approach, ordered);
    return contexts->ambiguous;
}

void context_add_coarse_key(Contexts *contexts, const GraphFile *source, GString *key)
{
    context_ambiguous_names(contexts);
    const Directive *lead = contexts->approach.leads[source->index];
    include_order_append(contexts->order, source, key);
    if (lead)
        add_own(contexts, source->source, lead, key);
}
