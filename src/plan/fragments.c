#include "plan/fragments.h"

#include "base/paths.h"
#include "plan/pad_filter.h"

#include <string.h>

typedef struct {
    Sources *sources;
    const Inventory *inventory;
    const Strings *exclude;
} Search;

static bool may_name_fragment(Slice name)
{
    g_autofree char *written = g_strndup(name.start, name.length);
    return path_role(written) == ROLE_NONE ||
           (written[0] == '.' && written[1] != '.' && written[1] != '/') || strstr(written, "/.");
}

static bool is_fragment(const Search *search, const char *path)
{
    const char *relative = inventory_relative(search->inventory, path);
    return relative != path && !path_matches_any(relative, search->exclude) &&
           (path_role(path) == ROLE_NONE || !g_hash_table_contains(search->inventory->paths, path));
}

static void add_fragments(const Search *search, const char *includer, Strings *out)
{
    const Source *source = source_load(search->sources, includer, NULL);
    for (size_t i = 0; source && i < source->directive_count; i++) {
        const Directive *include = &source->directives[i];
        if (include->kind != DIRECTIVE_INCLUDE || !may_name_fragment(include->name))
            continue;
        const char *path =
            source_resolve(search->sources, includer, include, search->inventory->roots);
        if (path && is_fragment(search, path))
            strings_add_once(out, path);
    }
}

static Strings *fragments_of(const Search *search, Arena *arena, const char *includer)
{
    Strings *fragments = arena_list(arena);
    add_fragments(search, includer, fragments);
    for (guint i = 0; i < fragments->len; i++)
        add_fragments(search, fragments->pdata[i], fragments);
    return fragments;
}

static void load(void *path, void *sources)
{
    source_load(sources, path, NULL);
}

bool scan_with_fragments(Workspace *workspace, const Inventory *inventory, const Strings *exclude,
                         const Strings *files, Strings *out, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    Search search = {workspace->sources, inventory, exclude};
    Strings *all = arena_list(arena);
    g_ptr_array_extend(all, (Strings *)files, NULL, NULL);
    parallel_map(workspace->workers, "reading files", all, load, workspace->sources);
    GPtrArray *lists = arena_list(arena);
    EACH (const char, path, files) {
        Strings *fragments = fragments_of(&search, arena, path);
        g_ptr_array_add(lists, fragments);
        EACH (const char, fragment, fragments)
            strings_add_once(all, fragment);
    }
    Strings *found = arena_list(arena);
    if (!scan_for_pads(workspace->sources, workspace->workers, all, found, error))
        return false;
    EACH (const char, path, files) {
        const Strings *fragments = lists->pdata[path_index];
        bool may = strings_have(found, path);
        EACH (const char, fragment, fragments)
            may = may || strings_have(found, fragment);
        if (may)
            strings_add(out, path);
    }
    return true;
}
