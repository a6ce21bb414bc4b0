#include "buildtree/cmake.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/roles.h"
#include "buildtree/command.h"
#include "buildtree/database.h"

#include <string.h>

/* Adds the first group of every match of `pattern`, which is tried line by line. */
static void add_matches(const char *text, const char *pattern, Strings *out)
{
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_NEWLINE_ANYCRLF, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        strings_add(out, intern_take(g_match_info_fetch(match, 1)));
}

static bool is_flags_file(const char *path, void *context G_GNUC_UNUSED)
{
    return strcmp(path_name(path), "flags.make") == 0;
}

/* A source's own definitions, folders and options are CMake lists, with no -D or -I. */
static bool add_own_flags(const char *flags, const char *object, Strings *out, GError **error)
{
    static const char *const kinds[][2] = {
        {"DEFINES", "-D"}, {"INCLUDE_DIRECTORIES", "-I"}, {"OPTIONS", ""}, {"FLAGS", NULL}};
    g_autofree char *escaped = g_regex_escape_string(object, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds) && strstr(flags, object); i++) {
        g_autofree char *pattern =
            g_strdup_printf("^# (?:Custom|PCH) [\\w ]+: %s_%s = (.*)$", escaped, kinds[i][0]);
        g_autoptr(Strings) lines = g_ptr_array_new();
        add_matches(flags, pattern, lines);
        EACH (const char, line, lines) {
            g_auto(GStrv) items = kinds[i][1] ? g_strsplit(line, ";", -1) : NULL;
            if (!items && !command_split(line, out, error))
                return false;
            for (char **item = items; item && *item; item++)
                if (g_str_has_prefix(*item, "SHELL:"))
                    command_split(*item + strlen("SHELL:"), out, NULL);
                else if (**item)
                    strings_add(out, intern_take(g_strconcat(kinds[i][1], *item, NULL)));
        }
    }
    return true;
}

/* `listed` is the text of DependInfo.cmake, which has each source before its object. */
static bool add_compiles(Tree *tree, const char *folder, const char *flags, const char *listed,
                         bool is_cxx, GError **error)
{
    const char *language = is_cxx ? "(?:CXX|CUDA)" : "C";
    Compile *common = compile_new(tree->arena, path_folder(path_folder(folder)), is_cxx);
    add_matches(flags, arena_printf(tree->arena, "^# compile %s with (.*)$", language),
                common->arguments);
    g_autoptr(Strings) lines = g_ptr_array_new();
    add_matches(flags,
                arena_printf(tree->arena, "^%s_(?:DEFINES|INCLUDES|FLAGS) = (.*)$", language),
                lines);
    EACH (const char, line, lines)
        if (!command_split(line, common->arguments, error))
            return false;
    g_autoptr(Strings) sources = g_ptr_array_new();
    g_autoptr(Strings) objects = g_ptr_array_new();
    add_matches(listed, "^\\s*\"([^\"]*)\" \"[^\"]*\"", sources);
    add_matches(listed, "^\\s*\"[^\"]*\" \"([^\"]*)\"", objects);
    EACH (const char, path, sources) {
        if (path_role(path) != (is_cxx ? ROLE_CXX_SOURCE : ROLE_C_SOURCE))
            continue;
        const char *object = objects->pdata[path_index];
        const char *relative = path_below(object, tree->build_folder);
        g_autoptr(Strings) own = g_ptr_array_new();
        if (!add_own_flags(flags, relative ? relative : object, own, error))
            return false;
        Compile *compile = own->len ? compile_new(tree->arena, common->folder, is_cxx) : common;
        strings_add(compile->sources, path_real(path));
        if (own->len == 0)
            continue;
        strings_add_all(compile->arguments, common->arguments);
        strings_add_all(compile->arguments, own);
        g_ptr_array_add(tree->compiles, compile);
    }
    if (common->sources->len > 0)
        g_ptr_array_add(tree->compiles, common);
    return true;
}

/* The Makefile generators keep each target's flags and sources in CMakeFiles/NAME.dir. */
static bool read_target(Tree *tree, const char *flags_path, GError **error)
{
    const char *folder = path_folder(flags_path);
    g_autofree char *flags = file_read(flags_path, LIMIT_JSON_BYTES, NULL, error);
    g_autofree char *listed =
        flags ? file_read(path_from(folder, "DependInfo.cmake"), LIMIT_JSON_BYTES, NULL, error)
              : NULL;
    if (!listed)
        return false;
    return add_compiles(tree, folder, flags, listed, false, error) &&
           add_compiles(tree, folder, flags, listed, true, error);
}

static bool ask_ninja(Tree *tree, GError **error)
{
    g_autoptr(Strings) command = g_ptr_array_new();
    strings_add_vector(command, (char *[]){"ninja", "-n", "-t", "compdb", NULL});
    g_auto(Output) output = {0};
    if (!process_run(command, tree->build_folder, &output, NULL) || !output.succeeded)
        return fail(error,
                    "%s: no " DATABASE_FILE ", and ninja cannot list the commands\n"
                    "  configure again with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                    tree->build_folder);
    return database_parse(tree, "ninja -t compdb", output.out, error);
}

bool cmake_open(Tree *tree, GError **error)
{
    const char *path = path_from(tree->build_folder, "CMakeCache.txt");
    g_autofree char *cache = file_read(path, LIMIT_JSON_BYTES, NULL, error);
    if (!cache)
        return false;
    g_autoptr(Strings) homes = g_ptr_array_new();
    add_matches(cache, "^CMAKE_HOME_DIRECTORY:INTERNAL=(.*)$", homes);
    if (homes->len == 0)
        return fail(error, "%s: names no source folder; configure the tree again", path);
    tree->kind = "CMake";
    tree->source_folder = path_real(homes->pdata[0]);
    if (folder_has(tree->build_folder, DATABASE_FILE))
        return database_open(tree, error);
    if (folder_has(tree->build_folder, "build.ninja"))
        return ask_ninja(tree, error);
    if (!folder_has(tree->build_folder, "Makefile"))
        return fail(error, "%s: CMake did not finish configuring; run it again",
                    tree->build_folder);

    g_autoptr(Strings) files = g_ptr_array_new();
    if (!files_below(tree->build_folder, is_flags_file, NULL, NULL, files, error))
        return false;
    tree->compiles = arena_list(tree->arena);
    EACH (const char, file, files)
        if (!read_target(tree, file, error))
            return false;
    return true;
}

static bool is_install_script(const char *path, void *context G_GNUC_UNUSED)
{
    return strcmp(path_name(path), "cmake_install.cmake") == 0;
}

bool cmake_add_installed(const Tree *tree, Strings *paths, GError **error)
{
    g_autoptr(Strings) scripts = g_ptr_array_new();
    g_autoptr(Strings) lists = g_ptr_array_new();
    if (!files_below(tree->build_folder, is_install_script, NULL, NULL, scripts, error))
        return false;
    EACH (const char, script, scripts) {
        g_autofree char *text = file_read(script, LIMIT_JSON_BYTES, NULL, error);
        if (!text)
            return false;
        add_matches(text, " TYPE (?:FILE|DIRECTORY) .*?FILES((?:\\s*\"[^\"]*\")+)", lists);
    }
    EACH (const char, list, lists)
        add_matches(list, "\"([^\"]*)\"", paths);
    return true;
}
