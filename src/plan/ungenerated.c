#include "plan/ungenerated.h"

#include "base/paths.h"
#include "buildtree/command.h"

static void load(void *path, void *sources)
{
    source_load(sources, path, NULL);
}

/* Whether the command that compiles the source finds the file, or no command compiles it. */
static bool is_found(Workspace *workspace, Tree *tree, const Source *source,
                     const Directive *include, bool *found, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    Flags *flags = flags_new(arena);
    strings_add_vector(flags->include_folders,
                       (char *[]){"/usr/include", "/usr/include/" ABICHECK_HOST,
                                  "/usr/local/include", ABICHECK_CLANG_INCLUDE, NULL});
    *found = source_resolve(workspace->sources, source->path, include, flags->include_folders) ||
             !tree_compiles_source(tree, source->path);
    const GPtrArray *compiles =
        *found ? arena_list(arena) : tree_compiles_near(tree, source->path, error);
    if (!compiles)
        return false;
    EACH (const Compile, compile, compiles)
        if (strings_have(compile->sources, source->path) &&
            !command_add_flags(flags, compile->arguments, compile->folder, error))
            return false;
    *found =
        *found || source_resolve(workspace->sources, source->path, include, flags->include_folders);
    return true;
}

bool enter_ungenerated(Workspace *workspace, Tree *tree, const Inventory *inventory, GError **error)
{
    g_autoptr(Strings) paths = g_ptr_array_copy(inventory->files[ROLE_C_SOURCE], NULL, NULL);
    g_ptr_array_extend(paths, inventory->files[ROLE_CXX_SOURCE], NULL, NULL);
    parallel_map(workspace->workers, NULL, paths, load, workspace->sources);
    EACH (const char, path, paths) {
        const Source *source = source_load(workspace->sources, path, NULL);
        for (size_t i = 0; source && i < source->directive_count; i++) {
            const Directive *include = &source->directives[i];
            if (include->kind != DIRECTIVE_INCLUDE || !include->quoted || include->depth > 0)
                continue;
            g_autofree char *written = g_strndup(include->name.start, include->name.length);
            const char *name = g_intern_string(path_name(written));
            bool found = g_hash_table_contains(inventory->names, name) ||
                         g_hash_table_contains(inventory->templated, name);
            if (!found && !is_found(workspace, tree, source, include, &found, error))
                return false;
            if (!found && !tree_will_link(tree, path, name))
                entry_refuse(ledger_enter(inventory->ledger, ENTRY_HEADER, written, NULL),
                             "a source includes it, and it does not exist yet",
                             "run the step of the build that generates it, or install the package "
                             "that has it");
        }
    }
    return true;
}
