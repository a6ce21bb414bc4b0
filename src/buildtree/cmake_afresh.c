#include "buildtree/cmake_afresh.h"

#include "base/paths.h"
#include "buildtree/cmake_cache.h"
#include "buildtree/cmake_options.h"
#include "buildtree/mirror.h"

/* The files' times of access then show what CMake reads. The fresh configure reports any failure.
 */
static bool configure_as_it_is(const Twin *twin, const char *cache, GError **error)
{
    const char *folder = twin_site(twin)->build_folder;
    g_autoptr(Strings) command = cmake_command(twin, cache, twin_path(twin, folder));
    g_auto(Output) output = {0};
    return twin_run(twin, folder, command, &output, error);
}

/* The command that takes the host's files out of the build folder; or NULL. */
static Strings *command_to_forget_host(Trials *trials, const char *plain, const Strings *options,
                                       GError **error)
{
    const Site *site = twin_site(trials->twin);
    const char *script = twin_write_script(trials->twin, "forget_host.bash", error);
    if (!script)
        return NULL;
    const char *other = NULL;
    Strings *otherwise = trial_command_otherwise(trials, options, &other);
    char *layout =
        path_below(site->source_folder, site->build_folder) ? "in-source" : "out-of-source";
    Strings *command = arena_list(trials->arena);
    strings_add_vector(command,
                       (char *[]){"bash", (char *)script, (char *)site->build_folder, (char *)plain,
                                  (char *)arena_printf(trials->arena, "%d", MIRROR_UNREAD), layout,
                                  (char *)other, NULL});
    g_ptr_array_extend_and_steal(command, otherwise);
    g_ptr_array_add(command, NULL);
    return command;
}

const Afresh *cmake_start_afresh(Arena *arena, Twin *twin, GError **error)
{
    const char *folder = twin_site(twin)->build_folder;
    const char *cache = arena_own(arena, cmake_cache_read(twin_path(twin, folder), error), g_free);
    if (!cache)
        return NULL;
    Afresh *afresh = ARENA_NEW(arena, Afresh);
    *afresh = (Afresh){{arena, twin, .cache = cache}, .options = arena_list(arena)};
    const char *plain = cmake_add_users_options(&afresh->trials, afresh->options);
    if (afresh->trials.problem) {
        g_propagate_error(error, afresh->trials.problem);
        return NULL;
    }
    const Strings *command = command_to_forget_host(&afresh->trials, plain, afresh->options, error);
    if (!command || !configure_as_it_is(twin, cache, error))
        return NULL;
    afresh->forget = (char *const *)command->pdata;
    return twin_must_run(twin, folder, afresh->forget, error) ? afresh : NULL;
}
