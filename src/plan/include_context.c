#include "plan/include_context.h"

#include "base/paths.h"
#include "plan/bearing.h"
#include "plan/directives.h"
#include "plan/include_order.h"

#include <string.h>

struct Contexts {
    Bearing bearing;
    IncludeOrder *order; /* of the files that matter */
    Strings *ambiguous;
    unsigned ordered; /* the bearing's version when those two were made */
    unsigned keyed;   /* the same for the first key since contexts_have_grown; 0 before it */
};

Contexts *contexts_new(ContextFiles *files, const Source *header)
{
    Arena *arena = arena_new();
    return arena_copy(arena, &(Contexts){.bearing = bearing_new(arena, files, header)},
                      sizeof(Contexts));
}

/* Of a source's code before the line. NULL where it has none. */
static const Outline *code_before(ContextFiles *files, const Source *source, const Directive *line)
{
    return source->first_code < line->line.start ? context_files_outline(files, source, line)
                                                 : NULL;
}

void contexts_free(Contexts *contexts)
{
    arena_free(contexts->bearing.arena);
}

bool context_mentions(const Contexts *contexts, Slice word)
{
    return contexts->bearing.reads_anything || layout_words_hold(contexts->bearing.words, word);
}

bool contexts_have_grown(Contexts *contexts)
{
    bool grown = contexts->keyed && contexts->keyed != contexts->bearing.version;
    contexts->keyed = 0;
    return grown;
}

bool context_depends_on_language(const Contexts *contexts)
{
    GHashTableIter each;
    const Source *file = NULL;
    for (g_hash_table_iter_init(&each, contexts->bearing.gathered);
         g_hash_table_iter_next(&each, (void **)&file, NULL);)
        if (context_files_origin(contexts->bearing.files, file) == OF_PROJECT &&
            declares_by_language(file))
            return true;
    return false;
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
        bool sets = bearing_has_setting(&contexts->bearing, line) ||
                    (contexts->bearing.reads_anything && line->kind == DIRECTIVE_DEFINE) ||
                    (line->kind == DIRECTIVE_PRAGMA && slice_is(line->name, "pack"));
        if (sets || line->kind == DIRECTIVE_INCLUDE || line->kind == DIRECTIVE_IF ||
            line->kind == DIRECTIVE_ELSE || line->kind == DIRECTIVE_ENDIF)
            append_line(key, line);
        kept = sets ? key->len : kept;
    }
    g_string_truncate(key, kept);
    const Outline *code = code_before(contexts->bearing.files, source, include);
    if (!code || !(has_unnamed_code(code) || layout_words_need(contexts->bearing.words, code)))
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

static gboolean is_in(void *file, void *same G_GNUC_UNUSED, void *set)
{
    return g_hash_table_contains(set, file);
}

char *context_key(Contexts *contexts, const Source *source, size_t first, size_t last,
                  const Strings *folders, bool *reaches)
{
    const View *view = bearing_view(&contexts->bearing, folders);
    const GraphFile *listed = g_hash_table_lookup(contexts->bearing.graph->by_source, source);
    const Directive *lead = listed ? contexts->bearing.approach.leads[listed->index] : NULL;
    const Directive *end = lead ? MAX(lead, &source->directives[first]) : &source->directives[last];
    const GPtrArray *links = context_files_links(contexts->bearing.files, source, view->folders);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) before = g_ptr_array_new();
    g_autoptr(GPtrArray) lines = g_ptr_array_new(); /* the include that brings each of those */
    EACH (const Link, link, links) {
        if (link->line > end)
            break;
        g_ptr_array_extend_and_steal(
            before, bearing_follow(&contexts->bearing, view, link->file, seen, false));
        while (lines->len < before->len)
            g_ptr_array_add(lines, (void *)link->line);
    }
    *reaches = g_hash_table_find(view->leads, is_in, seen) != NULL;
    bearing_add_suppliers(&contexts->bearing, before,
                          code_before(contexts->bearing.files, source, end));
    contexts->keyed = contexts->keyed ? contexts->keyed : contexts->bearing.version;

    g_autoptr(Strings) parts = g_ptr_array_new();
    EACH (const Source, file, before)
        if (bearing_has_file(&contexts->bearing, file,
                             context_files_origin(contexts->bearing.files, file) != OF_PROJECT)) {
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
    Ordered ordered = {file, arena_list(contexts->bearing.arena), false,
                       g_hash_table_contains(contexts->bearing.certain, source)};
    for (const Directive *line = source->directives;
         !file->of_system && line < source->directives + source->directive_count; line++) {
        ordered.sets_c_library |= bearing_sets_c_library(&contexts->bearing, line);
        if (bearing_has_setting(&contexts->bearing, line) &&
            include_graph_contests(contexts->bearing.graph, source, line))
            g_ptr_array_add(ordered.names, (void *)&line->name);
    }
    return ordered;
}

static bool counts_in_order(Contexts *contexts, const Ordered *ordered)
{
    const GraphFile *file = ordered->file;
    const Directive *lead = contexts->bearing.approach.leads[file->index];
    if (ordered->is_certain)
        return ordered->sets_c_library || ordered->names->len > 0;
    return g_hash_table_contains(contexts->bearing.suppliers, file->source) ||
           bearing_has_file(&contexts->bearing, file->source, file->of_system) ||
           (lead && leaves_packing_changed(file->source, lead));
}

const Strings *context_ambiguous_names(Contexts *contexts)
{
    if (contexts->order && contexts->ordered == contexts->bearing.version)
        return contexts->ambiguous;
    contexts->ordered = contexts->bearing.version;
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    contexts->ambiguous = arena_list(contexts->bearing.arena);
    EACH (GraphFile, file, contexts->bearing.approach.files) {
        if (file->includers->len == 0)
            continue;
        Ordered described = describe_ordered(contexts, file);
        bool counts = counts_in_order(contexts, &described);
        if (counts)
            g_ptr_array_add(ordered,
                            arena_copy(contexts->bearing.arena, &described, sizeof described));
        if (file->has_namesake &&
            (counts || g_hash_table_contains(contexts->bearing.gathered, file->source)))
            strings_add_once(contexts->ambiguous, path_name(file->path));
    }
    contexts->order =
        include_order_new(contexts->bearing.arena, &contexts->bearing.approach, ordered);
    return contexts->ambiguous;
}

void context_add_coarse_key(Contexts *contexts, const GraphFile *source, GString *key)
{
    context_ambiguous_names(contexts);
    const Directive *lead = contexts->bearing.approach.leads[source->index];
    include_order_append(contexts->order, source, key);
    if (lead)
        add_own(contexts, source->source, lead, key);
}
