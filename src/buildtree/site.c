#include "buildtree/site.h"

#include "base/cache.h"
#include "base/paths.h"
#include "base/words.h"

#include <dirent.h>
#include <string.h>

/* Further up, a checkout is more likely to hold many projects than parts of this one. */
enum {
    MOST_LEVELS_TO_CHECKOUT = 3
};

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

SiteFiles *site_list(Arena *arena, const Site *site, const char *const *left_out)
{
    SiteFiles *out = ARENA_NEW(arena, SiteFiles);
    *out = (SiteFiles){arena_list(arena), arena_list(arena), arena_list(arena), arena_list(arena),
                       arena_list(arena)};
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
