#include "buildtree/database.h"

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/words.h"
#include "buildtree/command.h"

#include <string.h>

static bool read_arguments(const json_t *entry, Strings *out, GError **error)
{
    const json_t *arguments = json_object_get(entry, "arguments");
    const char *command = json_text(entry, "command");
    if (!json_is_array(arguments))
        return command ? command_split(command, out, error)
                       : fail(error, "it has neither \"arguments\" nor \"command\"");
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *argument = json_string_value(json_array_get(arguments, i));
        if (!argument)
            return fail(error, "its \"arguments\" must all be strings");
        strings_add(out, argument);
    }
    return true;
}

/* Drops what differs from source to source, so that one command stands for many. */
static void drop_file_names(Strings *arguments, const char *file)
{
    guint kept = 0;
    for (guint i = 0; i < arguments->len; i++) {
        const char *argument = arguments->pdata[i];
        if (is_one_of(argument, "-o -MF -MT -MQ"))
            i++;
        else if (argument[0] == '-' || strcmp(path_name(argument), path_name(file)) != 0)
            arguments->pdata[kept++] = (void *)argument;
    }
    g_ptr_array_set_size(arguments, (gint)kept);
}

bool database_add(Tree *tree, const char *folder, const char *file, Strings *arguments,
                  GHashTable *commands, GError **error)
{
    Role role = path_role(file);
    drop_file_names(arguments, file);

    g_autofree char *joined = strings_join(arguments, "\n");
    g_autofree char *key = g_strdup_printf("%d %s\n%s", role, folder, joined);
    Compile *compile = g_hash_table_lookup(commands, key);
    if (!compile) {
        if (!path_is_folder(folder))
            return fail(error,
                        "its directory %s does not exist; configure the tree again where it "
                        "is now",
                        folder);
        compile = compile_new(tree->arena, folder, role_is_cxx(role));
        strings_add_all(compile->arguments, arguments);
        g_ptr_array_add(tree->compiles, compile);
        g_hash_table_insert(commands, g_steal_pointer(&key), compile);
    }
    strings_add(compile->sources, path_real(path_from(folder, file)));
    return true;
}

static bool read_entry(Tree *tree, const json_t *entry, GHashTable *commands, GError **error)
{
    const char *directory = json_text(entry, "directory");
    const char *file = json_text(entry, "file");
    if (!directory || !file)
        return fail(error, "it needs \"directory\" and \"file\"");
    if (!role_is_source(path_role(file)))
        return true;
    const char *folder = path_from(tree->build_folder, directory);
    g_autoptr(Strings) arguments = g_ptr_array_new();
    if (!read_arguments(entry, arguments, error))
        return false;
    if (arguments->len == 0)
        return fail(error, "its command is empty; generate the database again");
    return database_add(tree, folder, file, arguments, commands, error);
}

bool database_parse(Tree *tree, const char *name, const char *text, GError **error)
{
    g_autoptr(json_t) entries = json_parse(name, text, strlen(text), error);
    if (!entries)
        return false;
    if (!json_is_array(entries))
        return fail(error, "%s: not a compilation database, which is a JSON array", name);
    g_autoptr(GHashTable) commands = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    tree->compiles = arena_list(tree->arena);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (!read_entry(tree, json_array_get(entries, i), commands, error)) {
            g_prefix_error(error, "%s: entry %zu: ", name, i + 1);
            return false;
        }
    }
    return true;
}

static const char *meson_source_folder(const Tree *tree)
{
    const char *path = path_from(tree->build_folder, "meson-info/meson-info.json");
    g_autoptr(json_t) info = path_is_file(path) ? json_read(path, NULL) : NULL;
    const char *source = json_text(json_object_get(info, "directories"), "source");
    return source ? path_real(source) : NULL;
}

/* The folder that holds the sources. Headers are often kept beside a src/, so its parent counts. */
static const char *common_source_folder(const Tree *tree)
{
    const char *common = NULL;
    EACH (const Compile, compile, tree->compiles)
        EACH (const char, source, compile->sources)
            if (!path_below(source, tree->build_folder))
                common = path_common(common ? common : path_folder(source), source);
    if (!common)
        return tree->build_folder;
    const char *parent = path_folder(common);
    return is_one_of(path_name(common), "src lib source") ? parent : common;
}

bool database_open(Tree *tree, GError **error)
{
    const char *path = path_from(tree->build_folder, DATABASE_FILE);
    g_autofree char *text = file_read_text(path, LIMIT_JSON_BYTES, NULL, error);
    if (!text || !database_parse(tree, path, text, error))
        return false;
    if (tree->source_folder)
        return true;
    /* A database that is linked into the source folder describes the tree it came from. */
    const char *home = path_folder(path_real(path));
    if (home != tree->build_folder) {
        tree->source_folder = tree->build_folder;
        tree->build_folder = home;
    } else {
        tree->source_folder = meson_source_folder(tree);
    }
    tree->kind = folder_has(home, "meson-info") ? "Meson" : "compilation database";
    tree->source_is_guessed = !tree->source_folder;
    if (!tree->source_folder)
        tree->source_folder = common_source_folder(tree);
    return true;
}
