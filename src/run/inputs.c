#include "run/inputs.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/scratch.h"
#include "binary/reader.h"
#include "buildtree/database.h"
#include "package/unpack.h"
#include "run/stored.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool add_tree(Run *run, const char *folder, Inputs *inputs, GError **error)
{
    if (inputs->code.tree && inputs->code.tree->site.build_folder != path_real(folder))
        return fail(error,
                    "%s: a second build tree\n  check one at a time, or give each a configuration "
                    "with the key 'tree' in " CONTRACT_FILE,
                    folder);
    inputs->code.tree = workspace_tree(run->workspace, folder, error);
    return inputs->code.tree != NULL;
}

static bool add_folder(Run *run, const char *path, Inputs *inputs, GError **error)
{
    const Contract *contract = run->contract;
    /* A contract that lists its headers has stated their flags too. */
    bool is_stated = run->outcome->kind == OUTCOME_NEEDS || contract_has_drift(contract) ||
                     (contract_lists_own_headers(contract) && contract->headers->len > 0);
    bool has_flags = run->options->flags->len + contract->always.flags->len +
                         contract->always.include_dirs->len >
                     0;
    if (!is_stated && !inputs->code.tree && folder_is_make_tree(path)) {
        Tree *tree = workspace_tree(run->workspace, path, error);
        /* A Makefile beside an unconfigured build may only say how to configure it. */
        if (!tree || tree->build->compiles->len > 0 ||
            (!has_flags && folder_refuse_unconfigured(path, NULL))) {
            inputs->code.tree = tree;
            return tree != NULL;
        }
    }
    strings_add_once(inputs->code.folders, path_real(path));
    return is_stated || contract_lists_own_headers(contract) ||
           folder_refuse_unconfigured(path, error);
}

static bool add_input(Run *run, const char *path, Inputs *inputs, GError **error)
{
    if (access(path, R_OK) != 0)
        return fail(error, "%s: %s", path, g_strerror(errno));
    if (strcmp(path_name(path), DATABASE_FILE) == 0)
        return add_tree(run, path_folder(path), inputs, error);
    if (folder_is_build_tree(path))
        return add_tree(run, path, inputs, error);
    if (baselines_find(path, inputs->baselines))
        return true;
    if (path_is_folder(path))
        return add_folder(run, path, inputs, error);
    if (binary_is_linker_script(path)) {
        const char *library = binary_behind_script(path, error);
        return library && add_input(run, library, inputs, error);
    }
    FileKind kind = binary_file_kind(path, error);
    if (kind == FILE_IS_BINARY)
        strings_add_once(inputs->binaries, path);
    if (kind != FILE_IS_TEXT)
        return kind == FILE_IS_BINARY;
    /* A linked header finds its neighbours beside the link. */
    const char *header = path_from(path_real(path_folder(path)), path_name(path));
    strings_add_once(inputs->code.files, header);
    return source_load(run->workspace->sources, path, error) != NULL;
}

/* The packages of one release share a folder. It is never taken for a build tree. */
static bool add_packages(Run *run, const Strings *packages, Inputs *inputs, GError **error)
{
    const Scratch *scratch =
        arena_own(run->arena, scratch_new(error), (GDestroyNotify)scratch_free);
    if (!scratch || !packages_unpack(packages, path_real(scratch->path), error))
        return false;
    strings_add(inputs->code.folders, path_real(scratch->path));
    return true;
}

bool inputs_sort(Run *run, const Strings *paths, Inputs *inputs, GError **error)
{
    *inputs = (Inputs){{NULL, arena_list(run->arena), arena_list(run->arena)},
                       arena_list(run->arena),
                       arena_list(run->arena)};
    g_autoptr(Strings) packages = g_ptr_array_new();
    EACH (const char, path, paths)
        if (path_is_package(path) && path_is_file(path))
            strings_add(packages, path);
        else if (!add_input(run, path, inputs, error))
            return false;
    return packages->len == 0 || add_packages(run, packages, inputs, error);
}
