#include "buildtree/cmake_cache.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"

#include <string.h>

const char *cmake_entry(const char *cache, const char *name)
{
    g_autofree char *start = g_strconcat("\n", name, ":", NULL);
    const char *line = strstr(cache, start);
    return line ? intern_take(g_strndup(line + 1, strcspn(line + 1, "\r\n"))) : NULL;
}

const char *cmake_cached(const char *cache, const char *name)
{
    const char *entry = cmake_entry(cache, name);
    const char *value = entry ? strchr(entry, '=') : NULL;
    return value ? g_intern_string(value + 1) : "";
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

char *cmake_cache_read(const char *folder, GError **error)
{
    return file_read(path_from(folder, CMAKE_CACHE_FILE), LIMIT_JSON_BYTES, NULL, error);
}

Strings *cmake_command(const Twin *twin, const char *cache, const char *folder)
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
