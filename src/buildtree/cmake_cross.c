#include "buildtree/cmake_cross.h"

#include "base/files.h"
#include "base/paths.h"
#include "buildtree/cmake_cache.h"
#include "buildtree/cmake_options.h"
#include "buildtree/mirror.h"

/* The user's own toolchain file may set more than the machine. */
static const char *write_toolchain(const Twin *twin, const char *cache, GError **error)
{
    const Cross *cross = twin_site(twin)->cross;
    g_autofree char *c = cross_command(cross->c, cmake_cached(cache, "CMAKE_C_COMPILER_ARG1"), ";");
    g_autofree char *cxx =
        cross_command(cross->cxx, cmake_cached(cache, "CMAKE_CXX_COMPILER_ARG1"), ";");
    const char *users = cmake_cached(cache, "CMAKE_TOOLCHAIN_FILE");
    g_autoptr(GString) text = g_string_new("");
    if (*users)
        g_string_printf(text, "include([==[%s]==])\nunset(CMAKE_SYSROOT)\n", users);
    g_string_append_printf(text,
                           "set(CMAKE_SYSTEM_NAME Linux)\nset(CMAKE_SYSTEM_PROCESSOR [==[%s]==])\n"
                           "set(CMAKE_C_COMPILER [==[%s]==])\nset(CMAKE_CXX_COMPILER [==[%s]==])\n",
                           cross->processor, c, cxx);
    /* Meson and Autoconf find that out by themselves. */
    if (cross->can_run)
        g_string_append(text, "set(CMAKE_CROSSCOMPILING FALSE)\n");
    const char *path = twin_own_path(twin, "toolchain.cmake");
    return file_write(path, text->str, text->len, error) ? path : NULL;
}

static bool forget_host(Twin *twin, const char *cache, const char *plain, GError **error)
{
    const Site *site = twin_site(twin);
    const char *script = twin_write_script(twin, "forget_host.bash", error);
    g_autofree char *unread = g_strdup_printf("%d", MIRROR_UNREAD);
    char *layout =
        path_below(site->source_folder, site->build_folder) ? "in-source" : "out-of-source";
    return script && twin_must_run(twin, site->build_folder,
                                   (char *[]){"bash", (char *)script, cmake_program(cache),
                                              (char *)plain, unread, layout, NULL},
                                   error);
}

bool cmake_configure_for_cross(Twin *twin, GError **error)
{
    const Site *site = twin_site(twin);
    const char *folder = twin_path(twin, site->build_folder);
    g_autofree char *cache = cmake_cache_read(folder, error);
    const char *toolchain = cache ? write_toolchain(twin, cache, error) : NULL;
    g_autoptr(Strings) command = toolchain ? cmake_command(twin, cache, folder) : NULL;
    const char *plain = command ? cmake_add_users_options(twin, cache, command, error) : NULL;
    if (!plain)
        return false;
    strings_add(command, cmake_setting("CMAKE_TOOLCHAIN_FILE", toolchain));
    strings_add(command,
                cmake_setting("CMAKE_MAKE_PROGRAM", cmake_cached(cache, "CMAKE_MAKE_PROGRAM")));
    g_ptr_array_add(command, NULL);
    return forget_host(twin, cache, plain, error) &&
           twin_must_run(twin, site->build_folder, (char *const *)command->pdata, error);
}
