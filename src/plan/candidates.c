#include "plan/candidates.h"

#include "base/paths.h"
#include "plan/definitions.h"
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
        by_macro |= source->directives[i].kind == DIRECTIVE_INCLUDE &&
                    !strchr("<\"", source->directives[i].name.start[-1]);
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

static void add_matches(const GRegex *regex, const Source *source, Strings *out)
{
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, source->text.start, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        strings_add_once(out, intern_take(g_match_info_fetch(match, 1)));
}

/* A class template may assert the size of its first argument. The pad is then where that is
 * defined, in a file that need not speak of sizes at all. */
static void add_template_payloads(const Project *project, const Strings *files, const PadScan *scan)
{
    Sources *sources = project->workspace->sources;
    g_autoptr(GRegex) template = g_regex_new("\\btemplate\\s*<\\s*(?:class|typename)\\b[^;{]*,[^;{]"
                                             "*>\\s*(?:class|struct)\\s+(\\w+)[^;]*{",
                                             G_REGEX_RAW, 0, NULL);
    g_autoptr(Strings) templates = g_ptr_array_new();
    EACH (const char, path, files) {
        const Source *source =
            g_hash_table_contains(scan->candidates, path) ? source_load(sources, path, NULL) : NULL;
        if (source && slice_holds(source->text, "static_assert"))
            add_matches(template, source, templates);
    }
    if (templates->len == 0)
        return;
    g_autofree char *names = strings_join(templates, "|");
    g_autofree char *pattern =
        g_strdup_printf("\\b(?:%s)\\s*<\\s*(?:struct\\s|class\\s)?[\\w:\\s]*?(\\w+)\\s*,", names);
    g_autoptr(GRegex) instance = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(Strings) payloads = g_ptr_array_new();
    g_autoptr(Strings) found = g_ptr_array_new();
    EACH (const char, path, files) {
        const Source *source = source_load(sources, path, NULL);
        if (instance && source && g_regex_match(instance, source->text.start, 0, NULL)) {
            add_matches(instance, source, payloads);
            strings_add(found, path);
        }
    }
    files_defining_types(sources, files, payloads, found, NULL);
    EACH (char, path, found)
        g_hash_table_insert(scan->candidates, path, GINT_TO_POINTER(MAY_DECLARE_PAD));
}

bool choose_candidates(const Project *project, const Strings *files, Strings *out, GError **error)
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
    if (!scan_for_pads(workspace->sources, workspace->workers, all,
                       included_from_outside(project, arena, all, true), &scan, error))
        return false;
    add_template_payloads(project, files, &scan);
    EACH (const char, path, files) {
        const Source *source = source_load(workspace->sources, path, NULL);
        Role role = path_role(path);
        bool is_read = role != ROLE_TEMPLATE && role != ROLE_NONE &&
                       !path_is_other_language(path) && (project->tree || !role_is_source(role));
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
    return true;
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
    return scan_for_pads(project->workspace->sources, project->workspace->workers, files,
                         arena_list(arena),
                         &(PadScan){arena_table(arena, NULL, NULL), project->asserting}, error);
}
