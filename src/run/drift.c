#include "run/drift.h"

#include "base/error.h"
#include "base/paths.h"
#include "run/links.h"
#include "run/needs.h"
#include "run/probe.h"

bool contract_has_drift(const Contract *contract)
{
    return contract->dependencies->len + contract->links->forbid->len +
               contract->capabilities->len >
           0;
}

bool contract_is_only_drift(const Contract *contract)
{
    return contract_has_drift(contract) && !contract->baseline && contract->min_free_bytes <= 0 &&
           contract->pads->len + contract->headers->len + contract->public->len == 0;
}

bool is_bare_install(const Run *run, const Inputs *inputs)
{
    const Contract *contract = run->contract;
    bool installed = inputs->folders->len > 0 && !inputs->tree && inputs->headers->len == 0;
    EACH (const char, folder, inputs->folders)
        installed &= (folder_has(folder, "bin") || folder_has(folder, "lib") ||
                      folder_has(folder, "lib64") || folder_has(folder, "usr")) &&
                     (contract->shipped || !path_below(path_real(contract->folder), folder));
    return installed && contract_is_only_drift(contract) && !run->targets_stated &&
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
    const char *base = inputs->tree           ? inputs->tree->build_folder
                       : inputs->folders->len ? inputs->folders->pdata[0]
                                              : NULL;
    LinkPolicy policy = *run->contract->links;
    policy.roots = drift_locate(run, policy.roots, base);
    policy.plugins = drift_locate(run, policy.plugins, base);
    if (policy.roots->len == 0) {
        strings_add_all(policy.roots, inputs->folders);
        if (inputs->tree)
            strings_add(policy.roots, base);
        /* Beside a binary, a tree or a folder is only where its headers are. */
        if (inputs->binaries->len > 0)
            g_ptr_array_set_size(policy.roots, 0);
    }
    strings_add_all(policy.roots, inputs->binaries);
    return links_run(run, &policy, error);
}

void drift_run(Run *run, const Inputs *inputs)
{
    const Contract *contract = run->contract;
    GError *error = NULL;
    EACH (const Dependency, dependency, contract->dependencies)
        if (!needs_run(run, inputs, dependency, &error))
            run_report_error(run, dependency->name, &error);
    if (contract->links->forbid->len > 0 && !check_links_of(run, inputs, &error))
        run_report_error(run, "links", &error);
    if (contract->capabilities->len > 0 &&
        !probe_run(run, contract->capabilities, &(ProbeOptions){0}, &error))
        run_report_error(run, "capabilities", &error);
}

bool drift_has_one_target(const Run *run, GError **error)
{
    return run->options->targets->len == 0 || run->targets->len == 1 ||
           fail(error,
                "a dependency is built for one target, and -t names %u\n  run the command once for "
                "each, with that target's prefixes",
                run->targets->len);
}
