#include "run/drift.h"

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

static void report(Run *run, const char *subject, GError **error)
{
    findings_add(run->outcome->findings, RULE_INPUT_ERROR, NULL, subject, (Place){0}, "%s",
                 (*error)->message);
    g_clear_error(error);
}

/* What is built lies in the build tree; anything else is beside the contract. */
static Strings *located(Run *run, const Strings *paths, const char *base)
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
    policy.roots = located(run, policy.roots, base);
    policy.plugins = located(run, policy.plugins, base);
    if (policy.roots->len == 0)
        strings_add_all(policy.roots, inputs->binaries);
    if (policy.roots->len == 0 && base)
        strings_add(policy.roots, base);
    return links_run(run, &policy, error);
}

void drift_run(Run *run, const Inputs *inputs)
{
    const Contract *contract = run->contract;
    GError *error = NULL;
    EACH (const Dependency, dependency, contract->dependencies)
        if (!needs_run(run, inputs, dependency, &error))
            report(run, dependency->name, &error);
    if (contract->links->forbid->len > 0 && !check_links_of(run, inputs, &error))
        report(run, "links", &error);
    if (contract->capabilities->len > 0 &&
        !probe_run(run, contract->capabilities, &(ProbeOptions){0}, &error))
        report(run, "capabilities", &error);
}
