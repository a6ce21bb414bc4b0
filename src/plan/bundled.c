#include "plan/bundled.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/words.h"
#include "model/conventions.h"

#include <string.h>

/* A submodule, or a folder with a name, a licence and a build of its own. */
static bool is_project(const char *folder)
{
    g_autoptr(Strings) names = folder_entries(folder);
    bool has_licence = false;
    bool has_build = false;
    EACH (const char, name, names) {
        has_licence |= g_str_has_prefix(name, "COPYING") || g_str_has_prefix(name, "LICEN");
        has_build |= is_one_of(name, "CMakeLists.txt meson.build configure configure.ac Makefile");
    }
    bool is_a_part = is_one_of(path_name(folder), hint_words(HINT_OWN_FOLDER)) ||
                     is_one_of(path_name(folder), hint_words(HINT_TEST_FOLDER));
    return strings_have(names, ".git") || (has_licence && has_build && !is_a_part);
}

/* Each folder's answer is kept, with the folder itself for "no". */
static const char *judge(const Project *project, const char *folder)
{
    const char *relative = inventory_relative(project->inventory, folder);
    if (relative == folder || !*relative ||
        (project->tree && folder == project->tree->site.build_folder))
        return NULL;
    void *known = NULL;
    if (g_hash_table_lookup_extended(project->bundled, folder, NULL, &known))
        return known;
    const char *above = judge(project, path_folder(folder));
    const char *answer =
        above ? above
        : is_one_of(path_name(folder), hint_words(HINT_BUNDLED_FOLDER)) || is_project(folder)
            ? folder
            : NULL;
    g_hash_table_insert(project->bundled, (void *)folder, (void *)answer);
    return answer;
}

const char *bundled_folder_of(const Project *project, const char *path)
{
    return judge(project, path_folder(path));
}
