#include "plan/dependency_flags.h"

#include "base/paths.h"
#include "model/conventions.h"
#include "package/installed.h"
#include "package/pkgconfig.h"

#include <string.h>

typedef struct {
    Strings *known;   /* the folders that are searched so far */
    Strings *folders; /* of installed packages; NULL until they are needed */
    Strings *files;   /* the .pc file of each of those */
    Strings *out;
} Search;

static void add_folder(Search *search, const char *folder)
{
    if (strings_have(search->known, folder))
        return;
    strings_add(search->known, folder);
    strings_add_vector(search->out, (char *[]){"-idirafter", (char *)folder, NULL});
}

/* A quoted name may be that of a neighbour which another package installs. */
static bool add_neighbours(Search *search, const char *header, const char *name)
{
    g_autoptr(Strings) folders = g_ptr_array_new();
    installed_add_beside(header, folders);
    /* ../a/b.h is found from a, though the header's own folder is not installed. */
    if (g_str_has_prefix(name, "../"))
        installed_add_beside(path_from(path_folder(header), name), folders);
    bool found = false;
    EACH (const char, folder, folders)
        found |= folder_has(folder, name);
    for (guint i = 0; found && i < folders->len; i++)
        add_folder(search, folders->pdata[i]);
    return found;
}

/* Where packages with different folders have the name, only the user can choose. */
static void add_provider(Search *search, Arena *arena, const char *name)
{
    if (!search->folders) {
        search->folders = arena_list(arena);
        search->files = arena_list(arena);
        pkgconfig_list_folders(search->folders, search->files);
    }
    const char *found = NULL;
    const char *file = NULL;
    EACH (const char, folder, search->folders) {
        if (!folder_has(folder, name) ||
            (found && g_str_equal(path_name(found), path_name(folder))))
            continue;
        if (found)
            return;
        found = folder;
        file = search->files->pdata[folder_index];
    }
    const char *unlisted = !file && strchr(name, '/') ? installed_find_folder(name) : NULL;
    if (unlisted) {
        add_folder(search, unlisted);
        add_neighbours(search, path_from(unlisted, "any.h"), name);
    }
    Strings *flags = arena_list(arena);
    if (file)
        pkgconfig_add_cflags(file, arena_list(arena), flags);
    EACH (const char, flag, flags)
        if (flag[1] == 'I')
            add_folder(search, flag + 2);
}

void add_dependency_flags(const Project *project, const Strings *known, Strings *out)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Strings) folders = installed_include_roots();
    strings_add_all(folders, known);
    Search search = {folders, .out = out};
    Sources *sources = project->workspace->sources;
    GHashTable *tried = arena_table(arena, slice_hash, slice_equal);
    EACH (const char, header, project->public_headers) {
        const Source *source = source_load(sources, header, NULL);
        for (size_t i = 0; source && i < source->directive_count; i++) {
            const Directive *line = &source->directives[i];
            if (line->kind != DIRECTIVE_INCLUDE || line->depth > (source->guard.length > 0) ||
                !g_hash_table_add(tried, (void *)&line->name) ||
                source_resolve(sources, header, line, folders))
                continue;
            const char *name =
                arena_printf(arena, "%.*s", (int)line->name.length, line->name.start);
            /* Any package may have a config.h, and the compiler has its own stddef.h. */
            if (!name_hints_at(name, HINT_CONFIGURATION_HEADER) &&
                !folder_has(ABICHECK_CLANG_INCLUDE, name) &&
                !(line->quoted && add_neighbours(&search, header, name)))
                add_provider(&search, arena, name);
        }
    }
}
