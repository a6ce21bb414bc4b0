#include "buildtree/site.h"

#include "base/cache.h"
#include "base/paths.h"
#include "base/words.h"

#include <dirent.h>
#include <string.h>

/* Further up, or larger, a folder is more likely to hold other projects than parts of this one. */
enum {
    MOST_LEVELS_TO_CHECKOUT = 3,
    MOST_FILES_OF_NEIGHBOUR = 20 * 1000,
};

const char *site_relative(const Site *site, const char *path)
{
    const char *below = path_below(path, site->build_folder);
    return below ? below : path_below(path, site->source_folder);
}

const char *site_source_for(const Site *site, const char *build_folder)
{
    const char *below = path_below(build_folder, site->build_folder);
    return below ? path_from(site->source_folder, below) : build_folder;
}

bool site_is_other_build(const Site *site, const char *folder)
{
    if (site && (path_below(site->build_folder, folder) || path_below(site->source_folder, folder)))
        return false;
    bool sub_package =
        site && site->build_folder != site->source_folder && path_below(folder, site->build_folder);
    return (folder_has(folder, "CMakeCache.txt") && !folder_has(folder, "CMakeLists.txt")) ||
           folder_has(folder, "meson-info") ||
           (folder_has(folder, "config.status") && !folder_has(folder, "configure") &&
            !sub_package);
}

/* A project that keeps its build files in build/cmake reaches up to the rest of its checkout. */
static const char *top_of_sources(const Site *site)
{
    const char *folder = site->source_folder;
    for (int level = 0; level <= MOST_LEVELS_TO_CHECKOUT && !g_str_equal(folder, "/") &&
                        !g_str_equal(folder, g_get_home_dir());
         level++, folder = path_folder(folder))
        if (folder_has(folder, ".git"))
            return folder;
    return site->source_folder;
}

static bool is_left_out(const char *name, const char *const *patterns)
{
    for (; patterns && *patterns; patterns++)
        if (wildcard_matches(*patterns, name))
            return true;
    return false;
}

static bool is_object(const char *name)
{
    const char *suffix = strrchr(name, '.');
    return suffix && is_one_of(suffix, ".o .lo .obj .gch .pch .gcno .gcda .dwo .pyc");
}

static void list_folder(const Site *site, const char *folder, const char *const *left_out,
                        SiteFiles *out)
{
    DIR *listing = opendir(folder);
    bool is_built = path_below(folder, site->build_folder) != NULL;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (is_one_of(name, ". ..") ||
            (is_built && (is_object(name) || is_left_out(name, left_out))))
            continue;
        const char *path = intern_take(g_build_filename(folder, name, NULL));
        bool is_known = entry->d_type != DT_UNKNOWN;
        if (is_known ? entry->d_type == DT_LNK : g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            g_ptr_array_add(out->links, (void *)path);
        else if (is_known ? entry->d_type == DT_REG : path_is_file(path))
            g_ptr_array_add(out->files, (void *)path);
        else if (g_str_equal(name, ".git"))
            g_ptr_array_add(out->repositories, (void *)path);
        else if (path_is_folder(path) && !site_is_other_build(site, path) &&
                 (path == site->build_folder || !folder_has(path, CACHE_TAG_FILE)))
            g_ptr_array_add(out->folders, (void *)path);
    }
    if (listing)
        closedir(listing);
}

static SiteFiles *files_new(Arena *arena)
{
    SiteFiles *files = ARENA_NEW(arena, SiteFiles);
    *files = (SiteFiles){arena_list(arena), arena_list(arena), arena_list(arena), arena_list(arena),
                         arena_list(arena)};
    return files;
}

SiteFiles *site_list(Arena *arena, const Site *site, const char *const *left_out)
{
    SiteFiles *out = files_new(arena);
    const char *top = top_of_sources(site);
    if (top == site->build_folder || !path_below(top, site->build_folder))
        strings_add(out->roots, top);
    if (!path_below(site->build_folder, top))
        strings_add(out->roots, site->build_folder);
    strings_add_all(out->folders, out->roots);
    EACH (const char, folder, out->folders)
        list_folder(site, folder, left_out, out);
    strings_sort(out->folders);
    strings_sort(out->files);
    strings_sort(out->links);
    return out;
}

static void add_files(SiteFiles *out, const SiteFiles *more)
{
    g_ptr_array_extend(out->roots, more->roots, NULL, NULL);
    g_ptr_array_extend(out->folders, more->folders, NULL, NULL);
    g_ptr_array_extend(out->files, more->files, NULL, NULL);
    g_ptr_array_extend(out->links, more->links, NULL, NULL);
    g_ptr_array_extend(out->repositories, more->repositories, NULL, NULL);
}

SiteFiles *site_files_with(Arena *arena, const Site *site, const SiteFiles *files,
                           const Strings *neighbours)
{
    SiteFiles *out = files_new(arena);
    add_files(out, files);
    EACH (const char, path, neighbours) {
        SiteFiles *own = files_new(arena);
        strings_add(own->roots, path);
        strings_add(path_is_folder(path) ? own->folders : own->files, path);
        for (guint i = 0; i < own->folders->len && own->files->len <= MOST_FILES_OF_NEIGHBOUR; i++)
            list_folder(site, own->folders->pdata[i], NULL, own);
        if (own->files->len <= MOST_FILES_OF_NEIGHBOUR)
            add_files(out, own);
    }
    return out;
}
