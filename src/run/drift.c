#include "run/drift.h"

#include "base/error.h"
#include "base/paths.h"
#include "deps/links.h"
#include "deps/needs.h"
#include "deps/probe.h"

bool is_bare_install(const Run *run, const Inputs *inputs)
{
    const Contract *contract = run->contract;
    bool installed =
        inputs->code.folders->len > 0 && !inputs->code.tree && inputs->code.files->len == 0;
    EACH (const char, folder, inputs->code.folders)
        installed &= (folder_has(folder, "bin") || folder_has(folder, "lib") ||
                      folder_has(folder, "lib64") || folder_has(folder, "usr")) &&
                     (contract->shipped || !path_below(path_real(contract->folder), folder));
    return installed && contract_is_only_drift(contract) && !run->selection->targets_stated &&
           contract->dependencies->len + run->options->flags->len == 0;
}

Strings *drift_locate(Run *run, const Strings *paths, const char *base)
{
    Strings *found = arena_list(run->arena);
    EACH (const char, path, paths)
        strings_add(found, path_from(base && folder_has(base, path) && !g_path_is_absolute(path)
                                         ? base
                                         : run->contract->folder,
                                     path));
    return found;
}

static bool check_links_of(Run *run, const Inputs *inputs, GError **error)
{
    const char *base = inputs->code.tree           ? inputs->code.tree->site.build_folder
                       : inputs->code.folders->len ? inputs->code.folders->pdata[0]
                                                   : NULL;
    LinkPolicy policy = *run->contract->links;
    policy.roots = drift_locate(run, policy.roots, base);
    policy.plugins = drift_locate(run, policy.plugins, base);
    if (policy.roots->len == 0) {
        strings_add_all(policy.roots, inputs->code.folders);
        if (inputs->code.tree)
            strings_add(policy.roots, base);
        /* Beside a binary, a tree or a folder is only where its headers are. */
        if (inputs->binaries->len > 0)
            g_ptr_array_set_size(policy.roots, 0);
    }
    strings_add_all(policy.roots, inputs->binaries);
    return links_run(&policy, run->outcome, error);
}

void drift_run(Run *run, const Inputs *inputs)
{
    const Contract *contract = run->contract;
    GError *error = NULL;
    EACH (const Dependency, dependency, contract->dependencies)
        if (!needs_run(run->workspace, run->selection, &inputs->code, dependency, run->outcome,
                       &error))
            findings_take_error(run->outcome->findings, dependency->name, &error);
    if (contract->links->forbid->len > 0 && !check_links_of(run, inputs, &error))
        findings_take_error(run->outcome->findings, "links", &error);
    if (contract->capabilities->len > 0 &&
        !probe_run(run->workspace, run->selection, contract->capabilities, &(ProbeOptions){0},
                   run->outcome, &error))
        findings_take_error(run->outcome->findings, "capabilities", &error);
}

bool drift_has_one_target(const Run *run, GError **error)
{
    return run->options->targets->len == 0 || run->selection->targets->len == 1 ||
           fail(error,
                "a dependency is built for one target, and -t names %u\n  run the command once for "
                "each, with that target's prefixes",
                run->selection->targets->len);
}
