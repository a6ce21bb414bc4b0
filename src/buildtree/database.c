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

void database_add(Description *description, const char *folder, const char *file,
                  Strings *arguments, GHashTable *commands)
{
    Role role = path_role(file);
    drop_file_names(arguments, file);

    g_autofree char *joined = strings_join(arguments, "\n");
    g_autofree char *key = g_strdup_printf("%d %s\n%s", role, folder, joined);
    Compile *compile = g_hash_table_lookup(commands, key);
    if (!compile) {
        compile = description_add_compile(description, folder, role_is_cxx(role));
        strings_add_all(compile->arguments, arguments);
        g_hash_table_insert(commands, g_steal_pointer(&key), compile);
    }
    compile_add_source(compile, path_from(folder, file));
}

typedef struct {
    Description *description;
    const char *folder;
    GHashTable *commands;
    GHashTable *precompiled; /* the name of each header that is compiled -> its path */
} Database;

static bool names_source(const Strings *arguments, const char *file)
{
    EACH (const char, word, arguments)
        if (word_index > 0 && (word[0] == '@' || g_str_equal(path_name(word), path_name(file))))
            return true;
    return false;
}

static bool read_entry(const Database *database, const json_t *entry, GError **error)
{
    const char *directory = json_text(entry, "directory");
    const char *file = json_text(entry, "file");
    if (!directory || !file)
        return fail(error, "it needs \"directory\" and \"file\"");
    const char *folder = path_from(database->folder, directory);
    if (role_is_header(path_role(file)))
        g_hash_table_insert(database->precompiled, (void *)g_intern_string(path_name(file)),
                            (void *)path_from(folder, file));
    if (!role_is_source(path_role(file)))
        return true;
    g_autoptr(Strings) arguments = g_ptr_array_new();
    if (!read_arguments(entry, arguments, error))
        return false;
    if (arguments->len == 0)
        return fail(error, "its command is empty; generate the database again");
    if (!names_source(arguments, file))
        return fail(error,
                    "its command is not a compiler followed by flags and %s; generate the "
                    "database again",
                    path_name(file));
    if (!path_is_folder(folder))
        return fail(error,
                    "its directory %s does not exist; configure the tree again where it is now",
                    folder);
    /* CMake runs a checker and the compiler as `cmake -E __run_co_compile OPTIONS -- COMMAND`. */
    guint dashes = 0;
    if (strings_have(arguments, "__run_co_compile") &&
        g_ptr_array_find(arguments, g_intern_static_string("--"), &dashes))
        g_ptr_array_remove_range(arguments, 0, dashes + 1);
    /* Bear also sees clang's driver start the compiler proper, for a source that it has listed. */
    if (!strings_have(arguments, "-cc1"))
        database_add(database->description, folder, file, arguments, database->commands);
    return true;
}

/* A forced include may be found only in its compiled form, which no other compiler can read. */
static void name_precompiled_headers(const Database *database)
{
    EACH (const Compile, compile, database->description->compiles)
        for (guint i = 1; i < compile->arguments->len; i++) {
            const char *name = compile->arguments->pdata[i];
            bool is_compiled = g_str_equal(compile->arguments->pdata[i - 1], "-include-pch") &&
                               g_str_has_suffix(name, ".pch");
            g_autofree char *plain = g_strndup(name, strlen(name) - (is_compiled ? 4 : 0));
            const char *header = g_hash_table_lookup(database->precompiled, path_name(plain));
            if (header &&
                (is_compiled || (g_str_equal(compile->arguments->pdata[i - 1], "-include") &&
                                 !path_is_file(path_from(compile->folder, name))))) {
                compile->arguments->pdata[i - 1] = (void *)g_intern_static_string("-include");
                compile->arguments->pdata[i] = (void *)header;
            }
        }
}

bool database_parse(Description *description, const char *path, const char *text, GError **error)
{
    g_autoptr(json_t) entries = json_parse(path, text, strlen(text), error);
    if (!entries)
        return false;
    if (!json_is_array(entries))
        return fail(error, "%s: not a compilation database, which is a JSON array", path);
    g_autoptr(GHashTable) commands = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) precompiled = g_hash_table_new(g_str_hash, g_str_equal);
    Database database = {description, path_folder(path_real(path)), commands, precompiled};
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (!read_entry(&database, json_array_get(entries, i), error)) {
            g_prefix_error(error, "%s: entry %zu: ", path, i + 1);
            return false;
        }
    }
    name_precompiled_headers(&database);
    return true;
}

bool database_read(Description *description, const char *folder, GError **error)
{
    const char *path = path_from(folder, DATABASE_FILE);
    g_autofree char *text = file_read_text(path, LIMIT_JSON_BYTES, NULL, error);
    return text && database_parse(description, path, text, error);
}

/* Headers are often kept beside a src/, so its parent counts. */
const char *database_guess_source_folder(const Description *description, const char *build_folder)
{
    const char *common = NULL;
    EACH (const Compile, compile, description->compiles)
        EACH (const char, source, compile->sources)
            if (!path_below(source, build_folder))
                common = path_common(common ? common : path_folder(source), source);
    if (!common)
        return build_folder;
    const char *parent = path_folder(common);
    return is_one_of(path_name(common), "src lib source") ? parent : common;
}
