#include "plan/leads.h"

#include "base/paths.h"

#include <string.h>

Slice include_file_name(const Directive *include)
{
    const char *slash = memrchr(include->name.start, '/', include->name.length);
    const char *start = slash ? slash + 1 : include->name.start;
    return (Slice){start, include->name.length - (size_t)(start - include->name.start)};
}

void leads_add(Leads *leads, const char *path)
{
    Slice name = {path_name(path), strlen(path_name(path))};
    g_hash_table_add(leads->paths, (void *)path_real(path));
    g_hash_table_add(leads->names, arena_copy(leads->arena, &name, sizeof name));
}

static void index_includers(const Project *project, GHashTable *index, const Strings *files)
{
    Arena *arena = project->workspace->arena;
    EACH (const char, path, files) {
        const Source *source = source_load(project->workspace->sources, path, NULL);
        for (size_t i = 0; source && i < source->directive_count; i++) {
            if (source->directives[i].kind != DIRECTIVE_INCLUDE)
                continue;
            Slice name = include_file_name(&source->directives[i]);
            Strings *list = g_hash_table_lookup(index, &name);
            if (!list) {
                list = arena_list(arena);
                g_hash_table_insert(index, arena_copy(arena, &name, sizeof name), list);
            }
            g_ptr_array_add(list, (void *)path);
        }
    }
}

static bool may_include(const Project *project, const char *includer, const char *path)
{
    const Source *source = source_load(project->workspace->sources, includer, NULL);
    for (size_t i = 0; source && i < source->directive_count; i++) {
        const Directive *directive = &source->directives[i];
        if (directive->kind != DIRECTIVE_INCLUDE ||
            !slice_is(include_file_name(directive), path_name(path)))
            continue;
        g_autofree char *suffix =
            g_strdup_printf("/%.*s", (int)directive->name.length, directive->name.start);
        if (g_str_has_suffix(path, suffix) || g_str_equal(path, suffix + 1) || strstr(suffix, "./"))
            return true;
    }
    return false;
}

static void note_included_sources(const Project *project, const Strings *paths, GHashTable *names)
{
    EACH (const char, path, paths) {
        const Source *source = source_load(project->workspace->sources, path, NULL);
        for (size_t i = 0; source && i < source->directive_count; i++) {
            Slice name = include_file_name(&source->directives[i]);
            if (source->directives[i].kind == DIRECTIVE_INCLUDE && name.length > 2 &&
                memcmp(name.start + name.length - 2, ".c", 2) == 0)
                g_hash_table_add(names, g_strndup(name.start, name.length));
        }
    }
}

/* A source that another includes, as in a unity build, leads to its headers as a header does. */
static void index_included_sources(const Project *project, GHashTable *index)
{
    const Strings *sources = project->inventory->files[ROLE_C_SOURCE];
    const GPtrArray *compiles = project->tree->compiles;
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; compiles && i < compiles->len; i++)
        note_included_sources(project, ((const Compile *)compiles->pdata[i])->sources, names);
    if (!compiles)
        note_included_sources(project, sources, names);
    g_autoptr(Strings) included = g_ptr_array_new();
    EACH (const char, path, sources)
        if (g_hash_table_contains(names, path_name(path)))
            strings_add(included, path);
    index_includers(project, index, included);
}

GHashTable *includers_by_name(const Project *project)
{
    GHashTable *index = arena_table(project->workspace->arena, slice_hash, slice_equal);
    index_includers(project, index, project->all_headers);
    index_included_sources(project, index);
    return index;
}

void leads_add_includers(Leads *leads, const Project *project, GHashTable *index,
                         const char *header)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(Strings) queue = g_ptr_array_new();
    strings_add(queue, header);
    EACH (const char, path, queue) {
        Slice name = {path_name(path), strlen(path_name(path))};
        const Strings *includers = g_hash_table_lookup(index, &name);
        for (guint i = 0; includers && i < includers->len; i++) {
            const char *includer = includers->pdata[i];
            if (g_hash_table_contains(seen, includer) || !may_include(project, includer, path))
                continue;
            g_hash_table_add(seen, (void *)includer);
            strings_add(queue, includer);
            leads_add(leads, includer);
        }
    }
}

static bool mentions_lead(const Project *project, const char *path, const Leads *leads)
{
    const Source *source = source_load(project->workspace->sources, path, NULL);
    for (size_t i = 0; source && i < source->directive_count; i++) {
        Slice name = include_file_name(&source->directives[i]);
        if (source->directives[i].kind == DIRECTIVE_INCLUDE &&
            g_hash_table_contains(leads->names, &name))
            return true;
    }
    return false;
}

Strings *sources_that_mention(const Leads *leads, const Project *project)
{
    Strings *sources = g_ptr_array_new();
    const Inventory *inventory = project->inventory;
    for (Role role = ROLE_C_SOURCE; role <= ROLE_CXX_SOURCE; role++)
        EACH (const char, path, inventory->files[role])
            if (role_is_source(role) && mentions_lead(project, path, leads))
                g_ptr_array_add(sources, (void *)path);
    return sources;
}
