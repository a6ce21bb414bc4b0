#include "buildtree/plain_make.h"

#include "base/files.h"
#include "base/lexer.h"
#include "base/paths.h"
#include "base/roles.h"
#include "base/words.h"
#include "buildtree/command.h"
#include "buildtree/database.h"
#include "buildtree/dry_run.h"

#include <string.h>

static bool is_source(const char *path, void *context G_GNUC_UNUSED)
{
    return role_is_source(path_role(path));
}

static bool is_compiler(const char *program)
{
    const char *name = program ? path_name(program) : "";
    return text_matches(name, "(cc|clang|\\+\\+|icx|^c99|^zig)(-[0-9.]+)?$");
}

static void add_compiles(Tree *tree, const DryCommand *command, const Strings *exports,
                         GHashTable *known)
{
    g_autoptr(Strings) words = g_ptr_array_new();
    if (!is_compiler(command_program(command->words, command->folder)) ||
        strings_have(command->words, "-MM") || strings_have(command->words, "-M"))
        return;
    strings_add_all(words, exports);
    /* The shell would obey a redirection. */
    if (strpbrk(command->text, "<>") ||
        !command_expand(command->assignments, command->text, command->folder, words, NULL))
        strings_add_all(words, command->words);
    EACH (const char, word, words) {
        if (word[0] == '-' || command_word_sets_environment(word) ||
            !role_is_source(path_role(word)))
            continue;
        g_autoptr(Strings) arguments = g_ptr_array_copy(words, NULL, NULL);
        /* A folder for objects may not exist yet. */
        tree->may_compile_more |=
            !database_add(tree, command->folder, word, arguments, known, NULL);
    }
}

bool plain_make_open(Tree *tree)
{
    const char *folder = tree->build_folder;
    g_autoptr(Strings) sources = g_ptr_array_new();
    if (!(folder_has(folder, "Makefile") || folder_has(folder, "GNUmakefile") ||
          folder_has(folder, "makefile")) ||
        !files_below(folder, is_source, NULL, NULL, sources, NULL) || sources->len == 0)
        return false;
    bool whole = false;
    g_autoptr(Strings) exports = g_ptr_array_new();
    const GPtrArray *commands = dry_run(tree->arena, folder, NULL, &whole, exports);
    tree->kind = "Makefile";
    tree->source_folder = folder;
    tree->is_plain_make = true;
    tree->may_compile_more = !whole;
    tree->compiles = arena_list(tree->arena);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (const DryCommand, command, commands)
        add_compiles(tree, command, exports, known);
    return tree->compiles->len > 0;
}

void plain_make_add_installed(const Tree *tree, Strings *paths)
{
    bool whole = false;
    const GPtrArray *commands = dry_run(tree->arena, tree->build_folder, "install", &whole, NULL);
    EACH (const DryCommand, command, commands) {
        const Strings *words = command->words;
        if (!is_one_of(path_name(words->pdata[0]), "install ginstall cp for"))
            continue;
        EACH (const char, word, words) {
            const char *path = path_from(command->folder, word);
            if (!role_is_header(path_role(word)) || !path_below(path, tree->build_folder))
                continue;
            g_autoptr(Strings) names = folder_entries(path_folder(path));
            EACH (const char, name, names)
                if (wildcard_matches(path_name(path), name))
                    strings_add(paths, path_from(path_folder(path), name));
        }
    }
}
