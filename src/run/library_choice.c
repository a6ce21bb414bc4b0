#include "run/library_choice.h"

#include "base/paths.h"
#include "base/roles.h"
#include "base/words.h"
#include "binary/dynamic.h"
#include "plan/clients.h"
#include "plan/inventory.h"
#include "run/libraries.h"

#include <string.h>

static bool is_library_folder(const Project *project, const char *folder)
{
    const char *name = path_name(folder);
    return project->tree || strings_have(project->roots, folder) ||
           is_one_of(name, "lib lib32 lib64 libx32 .libs") || wildcard_matches("*-linux-*", name);
}

static const char is_plugin[] = "it is a plugin or a private library";

static const char is_archive[] = "it is a static archive, of which programs hold their own copy";

/* A multi-config tree has each library in several folders. Of those whose clients are alike, the
 * first that is built counts. */
static bool is_built_earlier(const Project *project, const BuiltLibrary *library, const char *path)
{
    EACH (const BuiltLibrary, other, project->tree->build->libraries)
        if (other == library)
            break;
        else if (g_str_equal(path_name(other->path), path_name(library->path)) &&
                 other->path != library->path && *other->configuration &&
                 folder_has(path_folder(other->path), path_name(path)) &&
                 client_of_library(project, other->path) == client_of_library(project, path))
            return true;
    return false;
}

static bool installs_libraries(const Tree *tree)
{
    EACH (const BuiltLibrary, library, tree->build->libraries)
        if (library->is_installed)
            return true;
    return false;
}

/* What the build says of one of its files. A shared library that it does not list is judged by its
 * name. */
static const char *reason_of_tree(const Project *project, const char *path)
{
    if (!tree_has_built(project->tree, path))
        return "this tree did not build it";
    const BuiltLibrary *own = NULL;
    EACH (const BuiltLibrary, library, project->tree->build->libraries)
        if (library->path == library_stem(path) && (!own || library->is_installed))
            own = library;
    if (own && is_built_earlier(project, own, path))
        return "an earlier configuration of the tree stands for its own";
    bool is_left = own ? !own->is_installed : g_str_has_suffix(path, ".a");
    return is_left && installs_libraries(project->tree) ? "the build does not install it" : NULL;
}

/* Why programs are not linked with this file, or NULL. */
static const char *reason_to_skip(Arena *arena, const Project *project, const char *path)
{
    const char *reason = project->tree ? reason_of_tree(project, path) : NULL;
    if (reason || g_str_has_suffix(path, ".a"))
        return reason ? reason : is_archive;
    const Dynamic *dynamic = dynamic_read(arena, path, NULL);
    const char *version = dynamic && dynamic->soname ? strstr(dynamic->soname, ".so.") : NULL;
    /* Outside the loader's folders, a library that programs link with has a link for the linker. */
    bool is_linked =
        version && (is_library_folder(project, path_folder(path)) ||
                    folder_has(path_folder(path),
                               arena_printf(arena, "%.*s.so", (int)(version - dynamic->soname),
                                            dynamic->soname)));
    if (dynamic && !is_linked &&
        (!g_str_has_prefix(path_name(path), "lib") ||
         !is_library_folder(project, path_folder(path)) || (project->tree && !dynamic->soname)))
        return is_plugin;
    return NULL;
}

/* A link in a package may name the root, and so lead to this machine's own library. */
static bool leads_outside(const Project *project, const char *path)
{
    const char *real = path_real(path);
    const char *relative = inventory_relative(project->inventory, path);
    return !path_is_file(path) ||
           (!inventory_holds(project->inventory, real) && g_str_has_prefix(relative, "usr/"));
}

static bool is_supplied(const Strings *paths, const char *link)
{
    g_autofree char *target = g_file_read_link(link, NULL);
    EACH (const char, path, paths)
        if (target && g_str_has_prefix(path_name(path), path_name(target)))
            return true;
    return false;
}

/* A tree that has no shared library, built or not, has its archives for libraries. */
static bool is_static_tree(Arena *arena, const Project *project)
{
    if (!project->tree)
        return false;
    bool installs_any = installs_libraries(project->tree);
    EACH (const BuiltLibrary, library, project->tree->build->libraries)
        if (library->is_shared && library->is_installed == installs_any)
            return false;
    EACH (const char, path, project->inventory->files[ROLE_LIBRARY])
        if (!reason_to_skip(arena, project, path))
            return false;
    return true;
}

/* Adds those that programs link with. Returns whether a link leads to one that is not there. */
static bool choose_in_project(Run *run, const Project *project, Strings *paths, Strings *plugins)
{
    g_autoptr(Strings) links = g_ptr_array_copy(project->inventory->dangling_libraries, NULL, NULL);
    bool is_static = is_static_tree(run->arena, project);
    EACH (const char, path, project->inventory->files[ROLE_LIBRARY]) {
        const char *reason = reason_to_skip(run->arena, project, path);
        /* Where none is installed, an archive may as well be a test's. */
        if (is_static && reason == is_archive)
            reason = installs_libraries(project->tree) ? NULL : is_plugin;
        if (leads_outside(project, path))
            strings_add(links, path);
        else if (reason == is_plugin)
            strings_add(plugins, path);
        else if (reason)
            entry_skip(ledger_enter_file(run->outcome->ledger, path), reason);
        else
            strings_add(paths, path);
    }
    bool lacks = false;
    EACH (const char, link, links) {
        bool supplied = is_supplied(paths, link);
        entry_skip(ledger_enter_file(run->outcome->ledger, link),
                   supplied ? "it is a link to a library of the release"
                            : "it is a link to a library that was not supplied");
        lacks |= !supplied;
    }
    return lacks;
}

/* Takes the file's exports out of the names. Returns whether any was there. */
static bool claim_exports(Run *run, const char *path, GHashTable *names)
{
    BinaryRequest request = run_binary_request(run);
    request.interface = request.symbols_only = true;
    g_autoptr(Model) model =
        g_hash_table_size(names) > 0 ? binary_read(path, &request, NULL) : NULL;
    bool any = false;
    for (guint i = 0; model && i < model->symbols->len; i++)
        any |= g_hash_table_remove(names, ((const Symbol *)model->symbols->pdata[i])->name);
    return any;
}

/* What looks like a plugin is a library if it is all there is, or it alone has what the headers
 * declare. */
static void choose_plugins(Run *run, const Release *release, const Strings *plugins, Strings *paths)
{
    g_autoptr(GHashTable) unclaimed = g_hash_table_new(g_str_hash, g_str_equal);
    if (release->has_headers && plugins->len > 0 && release->models->len > 0)
        EACH (const Symbol, symbol, ((const Model *)release->models->pdata[0])->symbols)
            g_hash_table_add(unclaimed, (void *)symbol->name);
    EACH (const char, path, paths)
        claim_exports(run, path, unclaimed);
    bool are_all = !release->has_headers && paths->len == 0;
    EACH (const char, path, plugins)
        if (are_all || claim_exports(run, path, unclaimed))
            strings_add(paths, path);
        else
            entry_skip(ledger_enter_file(run->outcome->ledger, path), is_plugin);
}

static void skip_libraries(Run *run, const Project *project)
{
    const Strings *const lists[] = {project->inventory->files[ROLE_LIBRARY],
                                    project->inventory->dangling_libraries};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        EACH (const char, path, lists[i])
            entry_skip(ledger_enter_file(run->outcome->ledger, path),
                       "--since builds the libraries that it compares in a copy");
}

bool libraries_choose(Run *run, const Release *release, Strings *paths)
{
    g_autoptr(Strings) plugins = g_ptr_array_new();
    bool lacks = false;
    for (guint i = 0; release->matrix && i < release->matrix->projects->len; i++) {
        const Project *project = release->matrix->projects->pdata[i];
        if (run->options->since)
            skip_libraries(run, project);
        else
            lacks |= choose_in_project(run, project, paths, plugins);
    }
    choose_plugins(run, release, plugins, paths);
    return lacks;
}
