#include "plan/client_flags.h"

#include "base/paths.h"
#include "package/pkgconfig.h"
#include "plan/dependency_flags.h"

#include <string.h>

/* A release's headers must find each other, not another release's in a system folder. */
static void add_usual_folders(const Project *project, Strings *folders)
{
    Workspace *workspace = project->workspace;
    EACH (const char, root, project->roots) {
        const char *const below[] = {".", "include", "usr/include"};
        for (size_t i = 0; i < G_N_ELEMENTS(below); i++) {
            strings_add(folders, path_from(root, below[i]));
            strings_add(folders, path_from(path_from(root, below[i]), ABICHECK_HOST));
        }
    }
    EACH (const char, path, project->public_headers) {
        const char *include = g_strrstr(path, "/include/");
        const char *folder = path_folder(path);
        const Source *source = include ? NULL : source_load(workspace->sources, path, NULL);
        g_autofree char *through_parent = g_strdup_printf("%s/", path_name(folder));
        bool by_folder = false;
        for (size_t i = 0; source && i < source->directive_count; i++)
            by_folder |= source->directives[i].kind == DIRECTIVE_INCLUDE &&
                         g_str_has_prefix(source->directives[i].name.start, through_parent);
        folder = include
                     ? intern_take(g_strndup(path, (size_t)(include - path) + strlen("/include")))
                 : by_folder ? path_folder(folder)
                             : folder;
        if (project->roots->len == 0 || include) {
            strings_add_once(folders, folder);
            strings_add_once(folders, path_from(folder, ABICHECK_HOST));
        }
    }
}

static bool is_c_library_name(const Project *project, const char *name)
{
    g_autofree char *top = g_strndup(name, strcspn(name, "/"));
    return strings_have(project->contract->known_targets.c_library, top);
}

/* The shallowest folder of the release from which the name leads to a header, or NULL. */
static const char *root_for(GHashTable *by_name, const char *name, const char *includer)
{
    const GPtrArray *namesakes = g_hash_table_lookup(by_name, path_name(name));
    g_autofree char *suffix = g_strconcat("/", name, NULL);
    const char *best = NULL;
    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        const char *path = namesakes->pdata[i];
        if (path != includer && g_str_has_suffix(path, suffix) &&
            (!best || strlen(path) < strlen(best)))
            best = path;
    }
    return best ? intern_take(g_strndup(best, strlen(best) - strlen(suffix))) : NULL;
}

/* include/glib-2.0 and lib/glib-2.0/include show themselves by the includes that need them. */
static void add_needed_folders(const Project *project, Strings *folders)
{
    g_autoptr(Arena) arena = arena_new();
    Sources *sources = project->workspace->sources;
    GHashTable *by_name = arena_table(arena, g_str_hash, g_str_equal);
    GHashTable *tried = arena_table(arena, slice_hash, slice_equal);
    EACH (char, path, project->all_headers) {
        g_ptr_array_add(arena_list_in(arena, by_name, path_name(path)), path);
    }
    EACH (const char, path, project->all_headers) {
        const Source *source = source_load(sources, path, NULL);
        for (size_t i = 0; source && i < source->directive_count; i++) {
            const Directive *line = &source->directives[i];
            if (line->kind != DIRECTIVE_INCLUDE || g_hash_table_contains(tried, &line->name) ||
                source_resolve(sources, path, line, folders))
                continue;
            g_hash_table_add(tried, (void *)&line->name);
            g_autofree char *name = g_strndup(line->name.start, line->name.length);
            const char *root = is_c_library_name(project, name) ||
                                       (!strchr(name, '/') && folder_has("/usr/include", name))
                                   ? NULL
                                   : root_for(by_name, name, path);
            if (root && inventory_holds(project->inventory, root))
                strings_add_once(folders, root);
        }
    }
}

static Strings *all_package_flags(const Project *project)
{
    Strings *words = arena_list(project->workspace->arena);
    EACH (const char, path, project->inventory->package_files)
        pkgconfig_add_cflags(path, project->roots, words);
    return words;
}

static bool is_own_folder(const Project *project, const char *flag)
{
    return g_str_has_prefix(flag, "-I") && inventory_holds(project->inventory, flag + 2);
}

Strings *own_include_folders(const Project *project)
{
    Strings *folders = arena_list(project->workspace->arena);
    add_usual_folders(project, folders);
    if (project->tree)
        return folders;
    const Strings *words = all_package_flags(project);
    EACH (const char, word, words)
        if (is_own_folder(project, word))
            strings_add_once(folders, word + 2);
    add_needed_folders(project, folders);
    return folders;
}

Strings *package_flags(const Project *project, const Strings *own_folders)
{
    Strings *kept = arena_list(project->workspace->arena);
    if (project->tree)
        return kept;
    const Strings *words = all_package_flags(project);
    EACH (const char, word, words)
        if (!is_own_folder(project, word))
            strings_add_once(kept, word);
    g_autoptr(Strings) known = g_ptr_array_copy((Strings *)own_folders, NULL, NULL);
    EACH (const char, word, kept)
        if (word[1] == 'I')
            strings_add(known, word + 2);
    add_dependency_flags(project, known, kept);
    return kept;
}

Strings *dependency_folders(const Project *project, const Flags *flags)
{
    Strings *folders = arena_list(project->workspace->arena);
    EACH (const char, folder, flags->include_folders) {
        bool is_own = project->roots->len > 0;
        EACH (const char, header, project->public_headers)
            is_own |= path_below(path_real(header), folder) ||
                      path_below(folder, path_folder(path_real(header)));
        if (!is_own)
            strings_add(folders, folder);
    }
    return folders;
}
