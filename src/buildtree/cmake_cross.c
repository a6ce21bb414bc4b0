#include "buildtree/cmake_cross.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/slice.h"
#include "buildtree/cmake_afresh.h"
#include "buildtree/cmake_cache.h"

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

static bool configure(Twin *twin, const Afresh *afresh, bool as_native, GError **error)
{
    const char *folder = twin_site(twin)->build_folder;
    const char *cache = afresh->trials.cache;
    g_autoptr(Strings) command = cmake_command(twin, cache, twin_path(twin, folder));
    if (!add_toolchain(twin, cache, as_native, command, error))
        return false;
    EACH (const char, option, afresh->options)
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
    g_autoptr(Arena) arena = arena_new();
    const Afresh *afresh = cmake_start_afresh(arena, twin, error);
    if (!afresh || !twin_pose_as_target(twin, error))
        return false;
    return (site->cross->can_run && configure(twin, afresh, true, NULL)) ||
           (twin_must_run(twin, site->build_folder, afresh->forget, error) &&
            configure(twin, afresh, false, error));
}
