/* CMake is run again in the twin, with the tree's cache, and says what the build does. */
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/roles.h"
#include "buildtree/cmake_afresh.h"
#include "buildtree/cmake_cache.h"
#include "buildtree/cmake_clients.h"
#include "buildtree/cmake_cross.h"
#include "buildtree/cmake_steps.h"
#include "buildtree/command.h"
#include "buildtree/system.h"

#include <string.h>

static bool locate(Site *site, GError **error)
{
    const char *path = path_from(site->build_folder, CMAKE_CACHE_FILE);
    g_autofree char *cache = file_read(path, LIMIT_JSON_BYTES, NULL, error);
    if (!cache)
        return false;
    const char *source = cmake_cached(cache, "CMAKE_HOME_DIRECTORY");
    const char *build = cmake_cached(cache, "CMAKE_CACHEFILE_DIR");
    if (!*source || !*build)
        return fail(error, "%s: names no source folder; configure the tree again", path);
    if (path_real(build) != site->build_folder)
        return fail(error,
                    "%s: a copy of the tree in %s, whose sources it still names\n"
                    "  remove its " CMAKE_CACHE_FILE " and configure it again where it is now",
                    site->build_folder, build);
    site->source_folder = path_real(source);
    strings_add_vector(site->aliases,
                       (char *[]){(char *)build, (char *)site->build_folder, (char *)source,
                                  (char *)site->source_folder, NULL});
    return true;
}

static bool configure_for_revision(Twin *twin, GError **error)
{
    const char *folder = twin_site(twin)->build_folder;
    g_autoptr(Arena) arena = arena_new();
    const Afresh *afresh = cmake_start_afresh(arena, twin, error);
    if (!afresh || !twin_take_revision(twin, error))
        return false;
    g_autoptr(Strings) command =
        trial_command(&afresh->trials, twin_path(twin, folder), afresh->options);
    g_ptr_array_add(command, NULL);
    return twin_must_run(twin, folder, (char *const *)command->pdata, error);
}

static bool configure(Twin *twin, const char *cache, GError **error)
{
    const Site *site = twin_site(twin);
    const char *script = twin_write_script(twin, "report_targets.cmake", error);
    twin_note_input(twin, cmake_cached(cache, "CMAKE_COMMAND"));
    return script && cmake_reply_request(twin, error) &&
           twin_must_run(
               twin, site->build_folder,
               (char *[]){cmake_program(cache), "-Wno-dev", "-Wno-deprecated",
                          "--no-warn-unused-cli", cmake_setting("CMAKE_PROJECT_INCLUDE", script),
                          cmake_setting("ABICHECK_USERS_INCLUDE",
                                        cmake_cached(cache, "CMAKE_PROJECT_INCLUDE")),
                          cmake_setting("ABICHECK_REPORTS", twin_own_path(twin, CMAKE_REPORTS)),
                          cmake_setting("FETCHCONTENT_FULLY_DISCONNECTED", "ON"),
                          (char *)twin_path(twin, site->build_folder), NULL},
               error);
}

/* A later file replaces the one at its destination, unless it is only taken to be installed. */
static void read_install_list(char *text, const char *build_folder, Description *description)
{
    g_autoptr(GHashTable) by_destination = g_hash_table_new(NULL, NULL);
    g_ptr_array_set_size(description->installed, 0);
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        const char *kind = strsep(&line, "\t");
        const char *written = strsep(&line, "\t");
        if (!line || !*written)
            continue;
        const char *path = path_from(build_folder, written);
        const char *destination = path_from("/", line);
        InstalledFile *earlier = g_hash_table_lookup(by_destination, destination);
        if (g_str_equal(kind, "folder")) {
            if (path_matches(line, "include") || g_str_equal(path_name(written), "include"))
                strings_add_once(description->installed_folders, path);
        } else if (g_str_equal(kind, "guess")) {
            description_add_installed(description, path, destination);
        } else if (earlier) {
            earlier->path = path;
        } else {
            g_hash_table_insert(by_destination, (void *)destination,
                                description_add_installed(description, path, destination));
        }
    }
}

static bool list_installed(Twin *twin, Description *description, GError **error)
{
    const char *build_folder = twin_site(twin)->build_folder;
    const char *rules = twin_path(twin, path_from(build_folder, "cmake_install.cmake"));
    const char *list = twin_own_path(twin, "installed");
    /* CMAKE_SKIP_INSTALL_RULES leaves none. */
    if (!path_is_file(rules))
        return true;
    g_autofree char *cache = twin_read(twin, path_from(build_folder, CMAKE_CACHE_FILE), error);
    const char *script = cache ? twin_write_script(twin, "dry_install.cmake", error) : NULL;
    if (!script ||
        !twin_must_run(twin, build_folder,
                       (char *[]){cmake_program(cache), cmake_setting("ABICHECK_SCRIPT", rules),
                                  cmake_setting("ABICHECK_LIST", list),
                                  cmake_setting("ABICHECK_TWIN", twin_path(twin, "")),
                                  cmake_setting("ABICHECK_WRITTEN",
                                                twin_path(twin, twin_install_folder(twin))),
                                  cmake_setting("ABICHECK_STAGE", twin_stage(twin)), "-P",
                                  (char *)script, NULL},
                       error))
        return false;
    g_autofree char *text = twin_read(twin, list, error);
    read_install_list(text, build_folder, description);
    return text != NULL;
}

static void mark_for_library(CmakeTarget *target)
{
    if (target->is_of_library)
        return;
    target->is_of_library = true;
    EACH (CmakeTarget, dependency, target->dependencies)
        if (!cmake_target_is(dependency, "EXECUTABLE"))
            mark_for_library(dependency);
}

/* The install script has the file of one configuration only, so it is known by its name. */
static void add_libraries(const Site *site, const CmakeConfiguration *configuration,
                          Description *description)
{
    g_autoptr(GHashTable) installed = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const InstalledFile, file, description->installed)
        if (path_role(file->path) == ROLE_LIBRARY)
            g_hash_table_add(installed, (void *)path_name(library_stem(file->path)));
    EACH (CmakeTarget, target, configuration->targets) {
        const char *file =
            json_text(json_array_get(json_object_get(target->api, "artifacts"), 0), "path");
        bool is_shared = cmake_target_is(target, "SHARED_LIBRARY");
        if (!file || !(is_shared || cmake_target_is(target, "STATIC_LIBRARY")))
            continue;
        const char *stem = library_stem(path_from(site->build_folder, file));
        target->is_installed =
            json_object_get(target->api, "install") &&
            (*configuration->name || g_hash_table_contains(installed, path_name(stem)));
        description_add_library(description, (BuiltLibrary){stem, is_shared, target->is_installed,
                                                            configuration->name});
        if (target->is_installed || g_hash_table_size(installed) == 0)
            mark_for_library(target);
    }
}

static void add_each(const json_t *group, const char *list, const char *key, const char *option,
                     Strings *out)
{
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(group, list), index, item) {
        strings_add(out, json_is_true(json_object_get(item, "isSystem")) ? "-isystem" : option);
        strings_add(out, json_text(item, key));
    }
}

static bool add_link(const Site *site, const CmakeTarget *target, const char *folder,
                     Description *description, GError **error)
{
    Strings *words = description_add_link(description, folder);
    strings_add_vector(words, (char *[]){(char *)target->name, (char *)target->type,
                                         (char *)cmake_target_says(target, "soname"), NULL});
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(target->api, "sources"), index, item) {
        const char *path = path_from(site->source_folder, json_text(item, "path"));
        if (json_object_get(item, "compileGroupIndex") || g_str_has_suffix(path, ".o"))
            strings_add(words, path);
    }
    json_array_foreach (json_object_get(json_object_get(target->api, "link"), "commandFragments"),
                        index, item)
        if (!command_split(json_text(item, "fragment"), words, error))
            return false;
    return true;
}

static bool add_compile(const Twin *twin, const CmakeTarget *target, const json_t *group,
                        Compile *compile, GError **error)
{
    const char *language = json_text(group, "language");
    g_autofree char *program = g_strconcat(language, "_COMPILER", NULL);
    g_autofree char *options = g_strconcat(language, "_COMPILER_ARG1", NULL);
    strings_add(compile->arguments, cmake_target_says(target, program));
    bool split = command_split(cmake_target_says(target, options), compile->arguments, error);
    const char *sysroot = json_text(json_object_get(group, "sysroot"), "path");
    if (sysroot)
        strings_add_vector(compile->arguments, (char *[]){"--sysroot", (char *)sysroot, NULL});
    add_each(group, "defines", "define", "-D", compile->arguments);
    add_each(group, "includes", "path", "-I", compile->arguments);
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(group, "compileCommandFragments"), index, item)
        split = split && command_split(json_text(item, "fragment"), compile->arguments, error);
    json_array_foreach (json_object_get(group, "sourceIndexes"), index, item) {
        const json_t *source = json_array_get(json_object_get(target->api, "sources"),
                                              (size_t)json_integer_value(item));
        const char *path = path_from(twin_site(twin)->source_folder, json_text(source, "path"));
        /* The source of a precompiled header is empty. */
        if (role_is_source(path_role(path)) && !g_str_has_prefix(path_name(path), "cmake_pch."))
            compile_add_source(compile, path);
    }
    return split;
}

static bool add_compiles(const Twin *twin, const CmakeConfiguration *configuration, bool by_ninja,
                         Description *description, GError **error)
{
    EACH (const CmakeTarget, target, configuration->targets) {
        if (!target->api)
            continue;
        const char *below =
            by_ninja ? "." : json_text(json_object_get(target->api, "paths"), "build");
        const char *folder = path_from(twin_site(twin)->build_folder, below);
        if (target->is_of_library && !cmake_target_is(target, "UTILITY") &&
            !add_link(twin_site(twin), target, folder, description, error))
            return false;
        size_t index = 0;
        const json_t *group = NULL;
        json_array_foreach (json_object_get(target->api, "compileGroups"), index, group) {
            Compile *compile = description_add_compile(
                description, folder, !g_str_equal(json_text(group, "language"), "C"));
            compile->of_library = target->is_of_library;
            compile->configuration = configuration->name;
            if (!add_compile(twin, target, group, compile, error))
                return false;
            if (compile->sources->len == 0)
                g_ptr_array_remove_index(description->compiles, description->compiles->len - 1);
        }
    }
    return true;
}

static bool describe(Twin *twin, Description *description, GError **error)
{
    const Site *site = twin_site(twin);
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *cache =
        file_read(twin_path(twin, path_from(site->build_folder, CMAKE_CACHE_FILE)),
                  LIMIT_JSON_BYTES, NULL, error);
    const GPtrArray *configurations =
        cache && configure(twin, cache, error) && list_installed(twin, description, error)
            ? cmake_reply_read(arena, twin, error)
            : NULL;
    if (!configurations)
        return false;
    bool by_ninja = strstr(cmake_cached(cache, "CMAKE_GENERATOR"), "Ninja") != NULL;
    EACH (const CmakeConfiguration, configuration, configurations) {
        add_libraries(site, configuration, description);
        cmake_add_client_flags(twin, configuration, description);
        if (!add_compiles(twin, configuration, by_ninja, description, error))
            return false;
    }
    const char *program = cmake_cached(cache, "CMAKE_MAKE_PROGRAM");
    cmake_add_steps(twin, configurations->pdata[0],
                    path_is_file(program) ? program
                    : by_ninja            ? "ninja"
                                          : "make",
                    by_ninja, description);
    return true;
}

static const char *const left_out[] = {"*.dir",
                                       ".cmake",
                                       ".ninja_*",
                                       "*.ninja",
                                       "Testing",
                                       "CMake*.log",
                                       "CMakeConfigureLog.yaml",
                                       "compile_commands.json",
                                       NULL};

const BuildSystem cmake_system = {
    "CMake",  left_out,      locate, cmake_configure_for_cross, configure_for_revision,
    describe, list_installed};
