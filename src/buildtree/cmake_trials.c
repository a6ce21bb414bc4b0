#include "buildtree/cmake_trials.h"

#include "base/files.h"
#include "base/paths.h"
#include "buildtree/cmake_cache.h"

#include <errno.h>
#include <unistd.h>

/* It has the name of the tree's own, which a default may hold, and links to the sources that were
 * fetched for the tree. */
static const char *new_folder(Trials *trials)
{
    g_autofree char *name = g_strdup_printf("plain-%u/%s", trials->folder_count++,
                                            path_name(twin_site(trials->twin)->build_folder));
    const char *folder = twin_own_path(trials->twin, name);
    const char *fetched =
        twin_path(trials->twin, path_from(twin_site(trials->twin)->build_folder, "_deps"));
    g_autoptr(Strings) entries = folder_entries(fetched);
    const char *links = path_from(folder, "_deps");
    EACH (const char, entry, entries)
        if (g_str_has_suffix(entry, "-src") &&
            (g_mkdir_with_parents(links, 0700) != 0 ||
             symlink(path_from(fetched, entry), path_from(links, entry)) != 0))
            break;
    return folder;
}

static Strings *command_for(const Trials *trials, const char *folder, char *const *environment,
                            const Strings *options)
{
    static const char *const kept[] = {"CMAKE_C_COMPILER",   "CMAKE_C_COMPILER_ARG1",
                                       "CMAKE_CXX_COMPILER", "CMAKE_CXX_COMPILER_ARG1",
                                       "CMAKE_MAKE_PROGRAM", "CMAKE_TOOLCHAIN_FILE"};
    const char *cache = trials->cache;
    /* Flags that the environment gave the tree are the user's too. */
    Strings *command = g_ptr_array_new();
    strings_add_vector(command, (char *[]){"env", "-u", "CFLAGS", "-u", "CXXFLAGS", NULL});
    strings_add_vector(command, environment);
    g_ptr_array_extend_and_steal(command, cmake_command(trials->twin, cache, folder));
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        if (*cmake_cached(cache, kept[i]))
            strings_add(command, cmake_setting(kept[i], cmake_cached(cache, kept[i])));
    strings_add_all(command, options);
    return command;
}

Strings *trial_command(const Trials *trials, const char *folder, const Strings *options)
{
    return command_for(trials, folder, NULL, options);
}

static const char *way_to_sources(const Trials *trials, const char *folder)
{
    return path_relative(twin_path(trials->twin, twin_site(trials->twin)->source_folder), folder);
}

static Trial run(Trials *trials, const char *folder, Strings *given)
{
    const char *build_folder = twin_site(trials->twin)->build_folder;
    g_autoptr(Strings) command = given;
    g_auto(Output) output = {0};
    if (trials->problem ||
        !twin_run(trials->twin, build_folder, command, &output, &trials->problem))
        return (Trial){folder, "", false};
    g_autofree char *text = cmake_cache_read(folder, NULL);
    g_autoptr(GString) cache = g_string_new(text);
    const char *trees = twin_path(trials->twin, build_folder);
    g_string_replace(cache, folder, trees, 0);
    g_string_replace(cache, way_to_sources(trials, folder), way_to_sources(trials, trees), 0);
    return (Trial){folder, arena_string(trials->arena, cache->str), output.succeeded};
}

Trial trial_run(Trials *trials, const Strings *options)
{
    return trial_run_again(trials, new_folder(trials), options);
}

/* CMake takes its time from the first variable, which differs from now in every field. The second
 * gives `date` another day and minute, and the pause another second. Of two source folders, CMake
 * takes the last. */
Strings *trial_command_otherwise(Trials *trials, const Strings *options, const char **folder)
{
    GTimeSpan ahead = 400 * G_TIME_SPAN_DAY + 90 * G_TIME_SPAN_MINUTE + 30 * G_TIME_SPAN_SECOND;
    g_autofree char *epoch = g_strdup_printf("SOURCE_DATE_EPOCH=%" G_GINT64_FORMAT,
                                             (g_get_real_time() + ahead) / G_TIME_SPAN_SECOND);
    const char *link = twin_own_path(trials->twin, "other-way");
    g_autoptr(Strings) all = g_ptr_array_copy((Strings *)options, NULL, NULL);
    if (symlink(twin_path(trials->twin, ""), link) == 0 || errno == EEXIST)
        strings_add(all, intern_take(g_strconcat("-S", link, twin_site(trials->twin)->source_folder,
                                                 NULL)));
    *folder = new_folder(trials);
    return command_for(
        trials, *folder,
        (char *[]){epoch, "TZ=UTC+23:31", "sh", "-c", "sleep 1 && exec \"$@\"", "sh", NULL}, all);
}

Trial trial_run_otherwise(Trials *trials, const Strings *options)
{
    const char *folder = NULL;
    Strings *command = trial_command_otherwise(trials, options, &folder);
    return run(trials, folder, command);
}

Trial trial_run_again(Trials *trials, const char *folder, const Strings *options)
{
    return run(trials, folder, trial_command(trials, folder, options));
}
