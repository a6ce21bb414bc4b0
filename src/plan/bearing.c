#include "plan/bearing.h"

#include "plan/directives.h"

Bearing bearing_new(Arena *arena, ContextFiles *files, const Source *header)
{
    const IncludeGraph *graph = context_files_graph(files);
    return (Bearing){
        .arena = arena,
        .files = files,
        .graph = graph,
        .header = header,
        .approach = approach_to(arena, graph, g_hash_table_lookup(graph->by_source, header)),
        .words = layout_words_new(arena),
        .views = arena_table(arena, NULL, NULL),
        .gathered = arena_table(arena, NULL, NULL),
        .certain = arena_table(arena, NULL, NULL),
        .suppliers = arena_table(arena, NULL, NULL),
        .unneeded = arena_table(arena, NULL, NULL),
        .traced = arena_table(arena, NULL, NULL),
        .matters = arena_table(arena, NULL, NULL),
    };
}

GPtrArray *bearing_follow(const Bearing *bearing, const View *view, const Source *first,
                          GHashTable *seen, bool surely)
{
    GPtrArray *found = g_ptr_array_new();
    if (first && g_hash_table_add(seen, (void *)first) &&
        !g_hash_table_contains(view->certain, first))
        g_ptr_array_add(found, (void *)first);
    EACH (const Source, source, found) {
        const GPtrArray *links = context_files_links(bearing->files, source, view->folders);
        EACH (const Link, link, links)
            if (!(surely && source_condition(source, link->line)) &&
                g_hash_table_add(seen, (void *)link->file) &&
                !g_hash_table_contains(view->certain, link->file))
                g_ptr_array_add(found, (void *)link->file);
    }
    return found;
}

bool bearing_sets_c_library(const Bearing *bearing, const Directive *line)
{
    Reserved reserved = reserved_setting(line);
    return reserved == RESERVED_LAYOUT ||
           (reserved == RESERVED_FEATURE && bearing->tests_c_library);
}

bool bearing_has_setting(const Bearing *bearing, const Directive *line)
{
    return (line->kind == DIRECTIVE_DEFINE || line->kind == DIRECTIVE_UNDEF) &&
           (bearing_sets_c_library(bearing, line) || layout_words_hold(bearing->words, line->name));
}

/* Whether the header may parse without the line too, and then mean something else. */
static bool has_alternative(const Bearing *bearing, const Source *file, const Directive *line)
{
    return include_graph_contests(bearing->graph, file, line) || line->kind == DIRECTIVE_UNDEF ||
           bearing_sets_c_library(bearing, line) || layout_words_test(bearing->words, line->name) ||
           layout_words_know(bearing->words, line->name);
}

static bool is_one_of_several_suppliers(const Bearing *bearing, const Source *file)
{
    return g_hash_table_contains(bearing->suppliers, file) &&
           layout_words_have_rival(bearing->words,
                                   context_files_outline(bearing->files, file, NULL));
}

/* Adds the conditions under which a source may or may not include the file. */
static void take_ways_to(Bearing *bearing, const GraphFile *file)
{
    g_autoptr(GArray) doubts = g_hash_table_add(bearing->traced, (void *)file)
                                   ? approach_doubts(&bearing->approach, file)
                                   : NULL;
    for (guint i = 0; doubts && i < doubts->len; i++) {
        Inclusion doubt = g_array_index(doubts, Inclusion, i);
        layout_words_add_conditions(bearing->words, doubt.file->source, doubt.line);
    }
}

/* Returns whether the file is a new supplier. */
static bool take_supplier(Bearing *bearing, const Source *file)
{
    if (g_hash_table_contains(bearing->gathered, file) ||
        g_hash_table_contains(bearing->suppliers, file) ||
        g_hash_table_contains(bearing->unneeded, file) ||
        context_files_origin(bearing->files, file) != OF_PROJECT)
        return false;
    const Outline *outline = context_files_outline(bearing->files, file, NULL);
    bool supplies = layout_words_need(bearing->words, outline);
    g_hash_table_add(supplies ? bearing->suppliers : bearing->unneeded, (void *)file);
    if (supplies)
        layout_words_offer(bearing->words, outline);
    return supplies;
}

/* A word that a file on the way sets brings the words of its value and of its
 * conditions. */
static void take_settings(Bearing *bearing, const GraphFile *file)
{
    const Source *source = file->source;
    const Directive *end = approach_end(&bearing->approach, file);
    for (const Directive *line = source->directives; line < end; line++)
        if (bearing_has_setting(bearing, line)) {
            layout_words_add_line(bearing->words, source, line);
            if (has_alternative(bearing, source, line))
                take_ways_to(bearing, file);
        }
    /* The header parses without a specialisation, so no other source shows that it lacks one. */
    if (!file->is_source && file->has_templates)
        take_supplier(bearing, source);
    if (is_one_of_several_suppliers(bearing, source))
        take_ways_to(bearing, file);
}

static gboolean has_tested_feature(void *key, void *same G_GNUC_UNUSED, void *data)
{
    const Bearing *bearing = data;
    const Source *file = key;
    bool of_c_library = context_files_origin(bearing->files, file) == OF_C_LIBRARY;
    for (const Directive *line = file->directives;
         of_c_library && line < file->directives + file->directive_count; line++)
        if (line->kind == DIRECTIVE_DEFINE && layout_words_test(bearing->words, line->name))
            for (const Directive *test = line; (test = source_condition(file, test));)
                if (slice_holds(test->line, "__USE_") || slice_holds(test->line, "_SOURCE") ||
                    slice_holds(test->line, "__GLIBC_USE"))
                    return true;
    return false;
}

static void settle(Bearing *bearing)
{
    layout_words_settle(bearing->words);
    do {
        g_hash_table_remove_all(bearing->unneeded);
        bearing->tests_c_library =
            g_hash_table_find(bearing->gathered, has_tested_feature, bearing) != NULL;
        EACH (const GraphFile, file, bearing->approach.files)
            if (!file->of_system && (bearing->tests_c_library ||
                                     !g_hash_table_contains(bearing->gathered, file->source)))
                take_settings(bearing, file);
    } while (layout_words_settle(bearing->words));
    bearing->version++;
    g_hash_table_remove_all(bearing->matters);
    g_hash_table_remove_all(bearing->unneeded);
}

/* All of a file that is included within a declaration is part of that, and so is any without a
 * guard that it includes. */
static void gather_fragment(Bearing *bearing, const View *view, const Source *fragment)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_ptr_array_add(files, (void *)fragment);
    EACH (const Source, file, files) {
        if (context_files_origin(bearing->files, file) != OF_PROJECT)
            continue;
        layout_words_add(bearing->words, context_files_outline(bearing->files, file, NULL)->all);
        const GPtrArray *links = context_files_links(bearing->files, file, view->folders);
        EACH (const Link, link, links)
            if (link->file->guard.length == 0 && !g_ptr_array_find(files, link->file, NULL))
                g_ptr_array_add(files, (void *)link->file);
    }
}

/* An installed dependency takes its settings from the macros that it tests. The C library's are the
 * reserved names. */
static void gather(Bearing *bearing, const View *view, const Source *file)
{
    ContextFiles *files = bearing->files;
    Origin origin = file == bearing->header ? OF_PROJECT : context_files_origin(files, file);
    const Outline *outline = context_files_outline(files, file, NULL);
    layout_words_declare(bearing->words, outline);
    if (origin == OF_DEPENDENCY)
        layout_words_add_settings(bearing->words, file);
    if (origin != OF_PROJECT)
        return;
    layout_words_offer(bearing->words, outline);
    layout_words_add(bearing->words, outline->unnamed);
    layout_words_add_calls(bearing->words, outline);
    if (file == bearing->header)
        layout_words_add(bearing->words, outline->own);
    const GPtrArray *links = context_files_links(files, file, view->folders);
    EACH (const Link, link, links)
        if (g_ptr_array_find(outline->fragments, link->line, NULL))
            gather_fragment(bearing, view, link->file);
    for (const Directive *line = file->directives; line < file->directives + file->directive_count;
         line++)
        bearing->reads_anything |=
            include_is_computed(line) && !include_graph_expand(bearing->graph, line);
}

static void find_circles(const Bearing *bearing, const View *view, const GPtrArray *reached)
{
    g_hash_table_add(view->leads, (void *)bearing->header);
    for (guint known = 0; known < g_hash_table_size(view->leads);) {
        known = g_hash_table_size(view->leads);
        EACH (Source, file, reached) {
            const GPtrArray *links = context_files_links(bearing->files, file, view->folders);
            EACH (const Link, link, links)
                if (g_hash_table_contains(view->leads, link->file))
                    g_hash_table_add(view->leads, file);
        }
    }
}

const View *bearing_view(Bearing *bearing, const Strings *folders)
{
    View *view = g_hash_table_lookup(bearing->views, folders);
    if (view)
        return view;
    Arena *arena = bearing->arena;
    view = ARENA_NEW(arena, View);
    *view = (View){folders, arena_table(arena, NULL, NULL), arena_table(arena, NULL, NULL), NULL};
    g_hash_table_insert(bearing->views, (void *)folders, view);

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) reached = bearing_follow(bearing, view, bearing->header, seen, false);
    g_hash_table_remove_all(seen);
    g_autoptr(GPtrArray) certain = bearing_follow(bearing, view, bearing->header, seen, true);
    EACH (Source, file, certain) {
        g_hash_table_add(view->certain, file);
        g_hash_table_add(bearing->certain, file);
    }
    find_circles(bearing, view, reached);
    g_autoptr(GChecksum) paths = g_checksum_new(G_CHECKSUM_SHA1);
    guint gathered = g_hash_table_size(bearing->gathered);
    EACH (Source, file, reached) {
        g_checksum_update(paths, (const guchar *)file->path, -1);
        if (g_hash_table_add(bearing->gathered, file))
            gather(bearing, view, file);
    }
    if (g_hash_table_size(bearing->gathered) > gathered)
        settle(bearing);
    view->key = arena_string(arena, g_checksum_get_string(paths));
    return view;
}

bool bearing_has_file(Bearing *bearing, const Source *file, bool of_system)
{
    void *verdict = NULL;
    if (g_hash_table_lookup_extended(bearing->matters, file, NULL, &verdict))
        return verdict != NULL;
    bool matters = is_one_of_several_suppliers(bearing, file) ||
                   leaves_packing_changed(file, file->directives + file->directive_count);
    for (const Directive *line = file->directives;
         !matters && line < file->directives + file->directive_count; line++)
        matters = of_system
                      ? line->kind == DIRECTIVE_DEFINE &&
                            layout_words_test(bearing->words, line->name) &&
                            reserved_setting(line) == RESERVED_NONE
                      : bearing_has_setting(bearing, line) && has_alternative(bearing, file, line);
    g_hash_table_insert(bearing->matters, (void *)file, GINT_TO_POINTER(matters));
    return matters;
}

/* Returns whether there was a new one. */
static bool take_suppliers(Bearing *bearing, const GPtrArray *before, const Outline *own)
{
    bool any = own && layout_words_need(bearing->words, own) &&
               g_hash_table_add(bearing->suppliers, (void *)own);
    if (any)
        layout_words_offer(bearing->words, own);
    EACH (const Source, file, before)
        any |= take_supplier(bearing, file);
    return any;
}

void bearing_add_suppliers(Bearing *bearing, const GPtrArray *before, const Outline *own)
{
    while (take_suppliers(bearing, before, own))
        settle(bearing);
}
