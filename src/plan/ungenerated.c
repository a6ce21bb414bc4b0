#include "plan/ungenerated.h"

#include "base/files.h"
#include "base/lexer.h"
#include "base/limits.h"
#include "base/paths.h"
#include "buildtree/command.h"

#include <string.h>

static bool mentions_record(const char *text)
{
    return text_matches(text, "\\b(struct|union)\\b");
}

/* The project's C files are judged by themselves. Of a folder, the files directly in it count. */
static bool may_supply_pad(const char *input, const char *output, bool with_entries)
{
    Role role = path_role(input);
    if (input == output ||
        ((role == ROLE_C_HEADER || role == ROLE_C_SOURCE) && path_is_file(input)))
        return false;
    if (!path_is_folder(input)) {
        size_t length = 0;
        g_autofree char *text = file_read(input, LIMIT_SOURCE_BYTES, &length, NULL);
        return !text || strlen(text) < length || mentions_record(text);
    }
    g_autoptr(Strings) names = with_entries ? folder_entries(input) : g_ptr_array_new();
    EACH (const char, name, names)
        if (!g_str_has_prefix(name, "Makefile") && !g_str_has_prefix(name, "config") &&
            may_supply_pad(path_from(input, name), output, false))
            return true;
    return false;
}

/* The rule that generates a header stands for its template. */
static bool is_made_without_records(const Tree *tree, const char *path)
{
    g_autoptr(Strings) inputs = g_ptr_array_new();
    const char *recipe = tree_rule_for(tree, path, inputs);
    bool harmless = recipe && !mentions_record(recipe);
    EACH (const char, input, inputs)
        harmless = harmless && !may_supply_pad(input, path, true);
    return harmless;
}

static bool add_include_folders(Tree *tree, const Source *source, Flags *flags, GError **error)
{
    const GPtrArray *compiles = tree_compiles_near(tree, source->path, error);
    if (!compiles)
        return false;
    EACH (const Compile, compile, compiles)
        if (strings_have(compile->sources, source->path)) {
            strings_add_once(flags->include_folders, compile->folder);
            if (!command_add_flags(flags, compile->arguments, compile->folder, error))
                return false;
        }
    return true;
}

typedef struct {
    const Source *source;
    const Directive *include;
    const char *written;
} Missing;

static bool judge(Workspace *workspace, Tree *tree, Ledger *ledger, const Missing *missing,
                  GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    Flags *flags = flags_new(arena);
    if (!add_include_folders(tree, missing->source, flags, error))
        return false;
    if (source_resolve(workspace->sources, missing->source->path, missing->include,
                       flags->include_folders))
        return true;
    Entry *entry = ledger_enter(ledger, ENTRY_HEADER, missing->written, NULL);
    EACH (const char, folder, flags->include_folders)
        if (entry->state == STATE_UNCHECKED && !entry->reason &&
            path_below(folder, tree->build_folder) &&
            is_made_without_records(tree, path_from(folder, missing->written)))
            entry_skip(entry,
                       "it is not generated yet, and nothing that it is made from adds a record");
    if (entry->state == STATE_UNCHECKED)
        entry_refuse(
            entry, "a source includes it, and it does not exist yet",
            "run the step of the build that generates it, or install the package that has it");
    return true;
}

/* The source's unconditional includes that name no file of the project or the system. */
static void add_missing(Workspace *workspace, const Inventory *inventory, const Source *source,
                        const Strings *system, GArray *out)
{
    for (size_t i = 0; source && i < source->directive_count; i++) {
        const Directive *include = &source->directives[i];
        if (include->kind != DIRECTIVE_INCLUDE || !include->quoted || include->depth > 0)
            continue;
        Missing missing = {source, include,
                           intern_take(g_strndup(include->name.start, include->name.length))};
        const char *name = g_intern_string(path_name(missing.written));
        if (!g_hash_table_contains(inventory->names, name) &&
            !g_hash_table_contains(inventory->templated, name) &&
            !source_resolve(workspace->sources, source->path, include, system))
            g_array_append_val(out, missing);
    }
}

bool enter_ungenerated(Workspace *workspace, Tree *tree, const Inventory *inventory, GError **error)
{
    g_autoptr(Strings) system = g_ptr_array_new();
    strings_add_vector(system, (char *[]){"/usr/include", ("/usr/include/" ABICHECK_HOST),
                                          "/usr/local/include", ABICHECK_CLANG_INCLUDE, NULL});
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Missing));
    for (Role role = ROLE_C_SOURCE; role <= ROLE_CXX_SOURCE; role++)
        EACH (const char, path, inventory->files[role])
            if (role_is_source(role))
                add_missing(workspace, inventory, source_load(workspace->sources, path, NULL),
                            system, all);
    for (guint i = 0; i < all->len; i++) {
        const Missing *missing = &g_array_index(all, Missing, i);
        const char *path = missing->source->path;
        if (tree_builds_folder_of(tree, path) && tree_compiles_source(tree, path) &&
            !judge(workspace, tree, inventory->ledger, missing, error))
            return false;
    }
    return true;
}
