#include "plan/candidates.h"

#include "base/paths.h"
#include "plan/pad_filter.h"

#include <string.h>

static bool may_name_fragment(Slice name)
{
    g_autofree char *written = g_strndup(name.start, name.length);
    return path_role(written) == ROLE_NONE ||
           (written[0] == '.' && written[1] != '.' && written[1] != '/') || strstr(written, "/.");
}

static bool is_fragment(const Project *project, const char *path)
{
    const char *relative = inventory_relative(project->inventory, path);
    return relative != path && !path_matches_any(relative, project->exclude) &&
           (path_role(path) == ROLE_NONE ||
            !g_hash_table_contains(project->inventory->paths, path));
}

/* A tree's include folders are not known yet, so any file of that name may be meant. */
static void add_namesakes(const Project *project, Slice name, Strings *out)
{
    g_autofree char *written = g_strndup(name.start, name.length);
    const char *file = g_intern_string(path_name(written));
    if (!g_hash_table_contains(project->inventory->names, file) || !strchr(file, '.'))
        return;
    GHashTableIter each;
    const char *path = NULL;
    for (g_hash_table_iter_init(&each, project->inventory->paths);
         g_hash_table_iter_next(&each, (void **)&path, NULL);)
        if (strcmp(path_name(path), file) == 0 && is_fragment(project, path))
            strings_add_once(out, path);
}

/* A macro that stands for a string may be what `#include MACRO` reads. */
static Directive as_include(const Directive *line, bool includes_by_macro)
{
    Lexer lexer = lexer_for_fragment(line->body);
    Token string =
        includes_by_macro && line->kind == DIRECTIVE_DEFINE ? lexer_next(&lexer) : (Token){0};
    if (string.kind != TOKEN_LITERAL || string.text.length < 3)
        return *line;
    return (Directive){DIRECTIVE_INCLUDE, .name = {string.text.start + 1, string.text.length - 2},
                       .quoted = true};
}

static void add_fragments(const Project *project, const char *includer, Strings *out)
{
    Sources *sources = project->workspace->sources;
    const Source *source = source_load(sources, includer, NULL);
    bool by_macro = false;
    for (size_t i = 0; source && i < source->directive_count; i++)
        by_macro |= include_is_computed(&source->directives[i]);
    for (size_t i = 0; source && i < source->directive_count; i++) {
        Directive line = as_include(&source->directives[i], by_macro);
        const Directive *include = &line;
        if (include->kind != DIRECTIVE_INCLUDE || !may_name_fragment(include->name))
            continue;
        const char *path = source_resolve(sources, includer, include, project->roots);
        if (path && is_fragment(project, path) && source_exists(sources, path))
            strings_add_once(out, path);
        else if (!path)
            add_namesakes(project, include->name, out);
    }
}

static Strings *fragments_of(const Project *project, Arena *arena, const char *includer)
{
    Strings *fragments = arena_list(arena);
    add_fragments(project, includer, fragments);
    for (guint i = 0; i < fragments->len; i++)
        add_fragments(project, fragments->pdata[i], fragments);
    return fragments;
}

/* The files outside the project's folders that these lead to, and unless they `are_all` of the
 * project's, its others too. Each name is looked for once. */
static Strings *included_from_outside(const Project *project, Arena *arena, const Strings *files,
                                      bool are_all)
{
    Sources *sources = project->workspace->sources;
    GHashTable *names = arena_table(arena, slice_hash, slice_equal);
    GHashTable *seen = arena_table(arena, NULL, NULL);
    Strings *found = arena_list(arena);
    EACH (char, path, files)
        g_hash_table_add(seen, path);
    for (guint next = 0; next < files->len + found->len; next++) {
        const char *includer =
            next < files->len ? files->pdata[next] : found->pdata[next - files->len];
        const Source *source = source_load(sources, includer, NULL);
        bool of_project = g_hash_table_contains(project->inventory->paths, includer) && are_all;
        for (size_t i = 0; source && i < source->directive_count; i++) {
            const Directive *include = &source->directives[i];
            if (include->kind != DIRECTIVE_INCLUDE ||
                ((of_project || !include->quoted) &&
                 !g_hash_table_add(names, (void *)&include->name)))
                continue;
            const char *path = source_resolve(sources, includer, include, project->search_folders);
            path = path && source_exists(sources, path) ? path_real(path) : NULL;
            if (path && g_hash_table_add(seen, (void *)path))
                strings_add(found, path);
        }
    }
    return found;
}

static void load(void *path, void *sources)
{
    source_load(sources, path, NULL);
}

static const PadFilter *filter_for(const Project *project, const Strings *files,
                                   const Strings *outside)
{
    Workspace *workspace = project->workspace;
    g_autoptr(Strings) headers = g_ptr_array_new();
    EACH (char, path, files)
        if (!role_is_source(path_role(path)))
            g_ptr_array_add(headers, path);
    strings_add_all(headers, outside);
    return pad_filter_new(workspace->arena, workspace->sources, workspace->workers, headers);
}

const PadFilter *choose_candidates(const Project *project, const Strings *files, Strings *out,
                                   GError **error)
{
    Workspace *workspace = project->workspace;
    g_autoptr(Arena) arena = arena_new();
    Strings *all = arena_list(arena);
    g_ptr_array_extend(all, (Strings *)files, NULL, NULL);
    parallel_map(workspace->workers, "reading files", all, load, workspace->sources);
    GPtrArray *lists = arena_list(arena);
    EACH (const char, path, files) {
        Strings *fragments = fragments_of(project, arena, path);
        g_ptr_array_add(lists, fragments);
        EACH (const char, fragment, fragments)
            strings_add_once(all, fragment);
    }
    PadScan scan = {arena_table(arena, NULL, NULL), project->asserting};
    const PadFilter *filter =
        filter_for(project, all, included_from_outside(project, arena, all, true));
    if (!pad_filter_scan(filter, workspace->workers, all, &scan, error))
        return NULL;
    EACH (const char, path, files) {
        const Source *source = source_load(workspace->sources, path, NULL);
        Role role = path_role(path);
        bool is_read = role != ROLE_TEMPLATE && role != ROLE_NONE &&
                       !path_is_other_language(path) && !source_is_fortran(source) &&
                       (project->tree || !role_is_source(role));
        if (project->purpose.every_file && is_read)
            g_hash_table_add(project->asserting, (void *)source->path);
        bool may = g_hash_table_contains(scan.candidates, path) ||
                   (is_read && project->purpose.every_file);
        EACH (const char, fragment, (const Strings *)lists->pdata[path_index])
            may = may || g_hash_table_contains(scan.candidates, fragment);
        if (path_is_other_language(path) &&
            GPOINTER_TO_INT(g_hash_table_lookup(scan.candidates, path)) == MAY_ASSERT_SIZE)
            entry_skip(ledger_enter_file(project->inventory->ledger, path),
                       "it declares no pad, and the assertions of its language are not read");
        else if (may)
            strings_add(out, path);
    }
    return filter;
}

bool find_asserting(const Project *project, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    Strings *chosen = arena_list(arena);
    strings_add_all(chosen, project->headers);
    strings_add_all(chosen, project->public_headers);
    Strings *files = included_from_outside(project, arena, chosen, false);
    for (guint i = files->len; i-- > 0;)
        if (!source_load(project->workspace->sources, files->pdata[i], NULL))
            g_ptr_array_remove_index(files, i);
    strings_add_all(files, chosen);
    return pad_filter_scan(filter_for(project, files, arena_list(arena)),
                           project->workspace->workers, files,
                           &(PadScan){arena_table(arena, NULL, NULL), project->asserting}, error);
}
