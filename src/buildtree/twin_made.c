/* Collects what the build has written in the twin. */
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/slice.h"
#include "buildtree/twin_state.h"

#include <string.h>
#include <unistd.h>

/* What the build tools write for themselves, and no source includes. */
static bool is_bookkeeping(const char *path)
{
    return path_role(path) == ROLE_NONE && !g_str_has_suffix(path, ".pc") &&
           text_matches(
               path,
               "/(CMakeFiles|\\.cmake|meson-(private|logs|info|uninstalled)|autom4te\\.cache|\\."
               "deps|\\.libs)/|"
               "/(Makefile[^/]*|CMakeCache\\.txt|configure~?|config\\.status|libtool|\\.[^/]*)$|"
               "\\.(cmake|ninja|json|log|m4|d|la)$");
}

static void add_if_made(const Twin *twin, const char *copy, Description *description)
{
    const char *path = g_intern_string(copy + strlen(twin->prefix));
    const Mirrored *before = g_hash_table_lookup(twin->mirrored, path);
    struct stat status;
    if (lstat(copy, &status) != 0 || (before && mirrored_is_unchanged(before, &status)) ||
        is_bookkeeping(path))
        return;
    MadeFile made = {.path = path};
    if (S_ISLNK(status.st_mode)) {
        made.original = twin_real(twin, path);
        if (made.original == path_real(path) || !path_is_file(copy))
            return;
    } else {
        size_t length = 0;
        g_autofree char *text = file_read(copy, LIMIT_SOURCE_BYTES, &length, NULL);
        g_autofree char *own = file_read(path, LIMIT_SOURCE_BYTES, NULL, NULL);
        if (!text || strlen(text) < length || g_strcmp0(twin_strip_prefix(twin, text), own) == 0)
            return;
        made.text = arena_string(description->arena, text);
    }
    g_ptr_array_add(description->made, arena_copy(description->arena, &made, sizeof made));
}

/* What the build reaches through a link to a folder, it reaches in the tree under those names. */
static void add_linked_folder(const Twin *twin, const char *copy, Description *description)
{
    const char *path = copy + strlen(twin->prefix);
    g_autoptr(Strings) names = folder_entries(copy);
    EACH (const char, name, names) {
        MadeFile made = {path_from(path, name), NULL, twin_real(twin, path_from(path, name))};
        if (path_is_file(path_from(copy, name)))
            g_ptr_array_add(description->made, arena_copy(description->arena, &made, sizeof made));
        else if (!g_file_test(path_from(copy, name), G_FILE_TEST_IS_SYMLINK) && name[0] != '.')
            add_linked_folder(twin, path_from(copy, name), description);
    }
}

void twin_remove_if_unchanged(const Twin *twin, const char *path)
{
    const Mirrored *file = g_hash_table_lookup(twin->mirrored, path);
    struct stat status;
    if (file && lstat(twin_path(twin, path), &status) == 0 && mirrored_is_unchanged(file, &status))
        (void)unlink(twin_path(twin, path));
}

void twin_add_made(const Twin *twin, Description *description)
{
    g_autoptr(Arena) arena = arena_new();
    Site moved = {.build_folder = twin_path(twin, twin->site->build_folder),
                  .source_folder = twin_path(twin, twin->site->source_folder)};
    Strings *neighbours = arena_list(arena);
    EACH (const char, path, twin->neighbours)
        if (strings_have(twin->files->roots, path))
            strings_add(neighbours, twin_path(twin, path));
    const SiteFiles *files =
        site_files_with(arena, &moved, site_list(arena, &moved, NULL), neighbours);
    EACH (const char, copy, files->files)
        add_if_made(twin, copy, description);
    EACH (const char, copy, files->links) {
        const char *path = copy + strlen(twin->prefix);
        if (!g_file_test(path, G_FILE_TEST_EXISTS) && path_is_folder(copy))
            add_linked_folder(twin, copy, description);
        else
            add_if_made(twin, copy, description);
    }
}
