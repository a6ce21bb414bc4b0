#include "buildtree/cmake_cross.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/slice.h"
#include "buildtree/cmake_cache.h"
#include "buildtree/cmake_options.h"
#include "buildtree/mirror.h"

/* As a list, with the options that the cache's entry `arguments` gives the host's. */
static const char *compiler_list(const Strings *compiler, const char *cache, const char *arguments)
{
    return intern_take(cross_command(compiler, cmake_cached(cache, arguments), ";"));
}

typedef struct {
    const char *c, *cxx;
} Compilers;

/* The user's own toolchain file may set more than the machine. */
static const char *write_toolchain(const Twin *twin, const char *cache, Compilers compilers,
                                   bool as_native, GError **error)
{
    const Cross *cross = twin_site(twin)->cross;
    const char *users = cmake_cached(cache, "CMAKE_TOOLCHAIN_FILE");
    static const char drop_machine_flags[] =
        "foreach(tool C CXX EXE_LINKER SHARED_LINKER)\n"
        "  foreach(flags CMAKE_${tool}_FLAGS CMAKE_${tool}_FLAGS_INIT)\n"
        "    if(${flags} MATCHES [=[(^| )" MACHINE_FLAG "]=])\n"
        "      string(REGEX REPLACE [=[(^| )" MACHINE_FLAG "]=] \"\" ${flags} \"${${flags}}\")\n"
        "    endif()\n"
        "  endforeach()\n"
        "endforeach()\n";
    g_autoptr(GString) text = g_string_new("");
    if (*users)
        g_string_printf(text, "include([==[%s]==])\nunset(CMAKE_SYSROOT)\n%s", users,
                        drop_machine_flags);
    g_string_append_printf(text,
                           "set(CMAKE_SYSTEM_NAME Linux)\nset(CMAKE_SYSTEM_PROCESSOR [==[%s]==])\n"
                           "set(CMAKE_C_COMPILER [==[%s]==])\nset(CMAKE_CXX_COMPILER [==[%s]==])\n",
                           cross->processor, compilers.c, compilers.cxx);
    if (cross->can_run)
        g_string_append(text, as_native ? "set(CMAKE_CROSSCOMPILING FALSE)\n"
                                        : "set(CMAKE_CROSSCOMPILING_EMULATOR env)\n");
    const char *path = twin_own_path(twin, "toolchain.cmake");
    return file_write(path, text->str, text->len, error) ? path : NULL;
}

/* A project may take any toolchain file for the sign of a cross build. */
static bool add_toolchain(const Twin *twin, const char *cache, bool as_native, Strings *command,
                          GError **error)
{
    const Cross *cross = twin_site(twin)->cross;
    Compilers compilers = {compiler_list(cross->c, cache, "CMAKE_C_COMPILER_ARG1"),
                           compiler_list(cross->cxx, cache, "CMAKE_CXX_COMPILER_ARG1")};
    if (as_native && !*cmake_cached(cache, "CMAKE_TOOLCHAIN_FILE")) {
        strings_add(command, cmake_setting("CMAKE_C_COMPILER", compilers.c));
        strings_add(command, cmake_setting("CMAKE_CXX_COMPILER", compilers.cxx));
        return true;
    }
    const char *file = write_toolchain(twin, cache, compilers, as_native, error);
    if (file)
        strings_add(command, cmake_setting("CMAKE_TOOLCHAIN_FILE", file));
    return file != NULL;
}

/* The files' times of access then show what CMake reads. The target's own configure reports any
 * failure. */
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

static bool configure(Twin *twin, const char *cache, const Strings *options, bool as_native,
                      GError **error)
{
    const char *folder = twin_site(twin)->build_folder;
    g_autoptr(Strings) command = cmake_command(twin, cache, twin_path(twin, folder));
    if (!add_toolchain(twin, cache, as_native, command, error))
        return false;
    EACH (const char, option, options)
        strings_add(command, cross_option(option));
    strings_add(command,
                cmake_setting("CMAKE_MAKE_PROGRAM", cmake_cached(cache, "CMAKE_MAKE_PROGRAM")));
    g_ptr_array_add(command, NULL);
    return twin_must_run(twin, folder, (char *const *)command->pdata, error);
}

/* A project may skip its tests in a cross build, so a target whose programs run here poses as the
 * machine itself. That fails where the project then wants the target's own tools, such as Python.
 */
bool cmake_configure_for_cross(Twin *twin, GError **error)
{
    const Site *site = twin_site(twin);
    g_autofree char *cache = cmake_cache_read(twin_path(twin, site->build_folder), error);
    if (!cache)
        return false;
    g_autoptr(Arena) arena = arena_new();
    Trials trials = {arena, twin, .cache = cache};
    Strings *options = arena_list(arena);
    const char *plain = cmake_add_users_options(&trials, options);
    if (trials.problem) {
        g_propagate_error(error, trials.problem);
        return false;
    }
    const Strings *command = command_to_forget_host(&trials, plain, options, error);
    char *const *forget = command ? (char *const *)command->pdata : NULL;
    if (!forget || !configure_as_it_is(twin, cache, error) ||
        !twin_must_run(twin, site->build_folder, forget, error) ||
        !twin_pose_as_target(twin, error))
        return false;
    return (site->cross->can_run && configure(twin, cache, options, true, NULL)) ||
           (twin_must_run(twin, site->build_folder, forget, error) &&
            configure(twin, cache, options, false, error));
}
