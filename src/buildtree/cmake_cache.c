/* The cache does not say which entries the user set. They are those that differ from a configure
 * with no option; any other may be a default that was worked out for the host. */
#include "buildtree/cmake_cache.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/slice.h"

#include <string.h>

/* The cache's lines are NAME:TYPE=VALUE. */
const char *cmake_cached(const char *cache, const char *name)
{
    g_autofree char *start = g_strconcat("\n", name, ":", NULL);
    const char *line = strstr(cache, start);
    const char *value = line ? strchr(line, '=') : NULL;
    return value ? intern_take(g_strndup(value + 1, strcspn(value + 1, "\r\n"))) : "";
}

char *cmake_program(const char *cache)
{
    const char *program = cmake_cached(cache, "CMAKE_COMMAND");
    return (char *)(path_is_file(program) ? program : "cmake");
}

char *cmake_setting(const char *name, const char *value)
{
    return (char *)intern_take(g_strconcat("-D", name, "=", value, NULL));
}

static char *read_cache(const char *folder, GError **error)
{
    return file_read(path_from(folder, CMAKE_CACHE_FILE), LIMIT_JSON_BYTES, NULL, error);
}

static Strings *command_for(const Twin *twin, const char *cache, const char *folder)
{
    Strings *command = g_ptr_array_new();
    strings_add_vector(command,
                       (char *[]){cmake_program(cache), "-Wno-dev", "--no-warn-unused-cli", "-G",
                                  (char *)cmake_cached(cache, "CMAKE_GENERATOR"),
                                  cmake_setting("FETCHCONTENT_FULLY_DISCONNECTED", "ON"), "-S",
                                  (char *)twin_path(twin, twin_site(twin)->source_folder), "-B",
                                  (char *)folder, NULL});
    return command;
}

/* The cache that the tree's compilers give with no option. Where the project demands one, it has
 * the entries up to there. */
static char *plain_cache(const Twin *twin, const char *cache, GError **error)
{
    const char *folder = twin_own_path(twin, "plain");
    g_autoptr(Strings) command = command_for(twin, cache, folder);
    static const char *const kept[] = {"CMAKE_C_COMPILER", "CMAKE_CXX_COMPILER",
                                       "CMAKE_MAKE_PROGRAM"};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        if (*cmake_cached(cache, kept[i]))
            strings_add(command, cmake_setting(kept[i], cmake_cached(cache, kept[i])));
    /* Flags that the environment gave the tree are the user's too. */
    strings_add_vector(command, (char *[]){"-DCMAKE_C_FLAGS=", "-DCMAKE_CXX_FLAGS=", NULL});
    g_auto(Output) output = {0};
    if (!twin_run(twin, twin_site(twin)->build_folder, command, &output, error))
        return NULL;
    g_autofree char *text = read_cache(folder, NULL);
    GString *plain = g_string_new(text);
    g_string_replace(plain, folder, twin_path(twin, twin_site(twin)->build_folder), 0);
    return g_string_free(plain, FALSE);
}

static void add_users_options(const char *cache, const char *plain, Strings *out)
{
    g_auto(GStrv) lines = g_strsplit_set(cache, "\r\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *whole = g_strconcat("\n", *line, "\n", NULL);
        bool is_option =
            text_matches(*line, "^[^#/][^=]*:(BOOL|STRING|(FILE)?PATH|UNINITIALIZED)=");
        bool names_toolchain = text_matches(
            *line, "^CMAKE_(\\w+_COMPILER\\w*|TOOLCHAIN_FILE|SYSROOT|SYSTEM_(NAME|PROCESSOR)):");
        if (is_option && !names_toolchain && !strstr(plain, whole))
            strings_add(out, intern_take(g_strconcat("-D", *line, NULL)));
    }
}

bool cmake_configure_for_cross(Twin *twin, GError **error)
{
    const Site *site = twin_site(twin);
    const char *folder = twin_path(twin, site->build_folder);
    g_autofree char *cache = read_cache(folder, error);
    g_autofree char *plain = cache ? plain_cache(twin, cache, error) : NULL;
    if (!plain)
        return false;
    g_autoptr(Strings) command = command_for(twin, cache, folder);
    add_users_options(cache, plain, command);
    g_autofree char *c = strings_join(site->cross->c, ";");
    g_autofree char *cxx = strings_join(site->cross->cxx, ";");
    strings_add_vector(
        command,
        (char *[]){cmake_setting("CMAKE_SYSTEM_NAME", "Linux"),
                   cmake_setting("CMAKE_SYSTEM_PROCESSOR", site->cross->processor),
                   cmake_setting("CMAKE_C_COMPILER", c), cmake_setting("CMAKE_CXX_COMPILER", cxx),
                   cmake_setting("CMAKE_MAKE_PROGRAM", cmake_cached(cache, "CMAKE_MAKE_PROGRAM")),
                   NULL});
    g_ptr_array_add(command, NULL);
    return twin_must_run(twin, site->build_folder,
                         (char *[]){"rm", "-rf", CMAKE_CACHE_FILE, "CMakeFiles", NULL}, error) &&
           twin_must_run(twin, site->build_folder, (char *const *)command->pdata, error);
}
