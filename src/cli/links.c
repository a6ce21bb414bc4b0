#include "deps/links.h"
#include "cli/output.h"
#include "run/drift.h"

/* What the command line leaves out is the contract's. */
static bool work(Run *run, void *context, GError **error)
{
    LinkPolicy *policy = context;
    const LinkPolicy *stated = run->contract->links;
    const char *base = policy->roots->len ? policy->roots->pdata[0] : NULL;
    if (policy->roots->len == 0)
        policy->roots = drift_locate(run, stated->roots, NULL);
    if (policy->plugins->len == 0)
        policy->plugins = drift_locate(run, stated->plugins, base);
    if (policy->forbid->len == 0)
        policy->forbid = stated->forbid;
    strings_add_all(policy->library_path, stated->library_path);
    policy->sysroot = policy->sysroot ? policy->sysroot : stated->sysroot;
    return links_run(policy, run->outcome, error);
}

static int run_links(int argc, char **argv)
{
    g_auto(GStrv) forbid = NULL;
    g_auto(GStrv) plugins = NULL;
    g_auto(GStrv) library_path = NULL;
    g_autofree char *sysroot = NULL;
    const GOptionEntry own[] = {{"forbid", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &forbid,
                                 "A library that must not be loaded; repeatable", "GLOB"},
                                {"plugins", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &plugins,
                                 "A folder of libraries that are loaded with dlopen; repeatable",
                                 "DIR"},
                                {"library-path", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &library_path,
                                 "A folder as in LD_LIBRARY_PATH; repeatable", "DIR"},
                                {"sysroot", 0, 0, G_OPTION_ARG_FILENAME, &sysroot,
                                 "Look for the system's libraries below this folder", "DIR"},
                                G_OPTION_ENTRY_NULL};
    g_auto(Arguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!arguments_parse(&arguments, &links_command, OPTIONS_RUN | OPTIONS_OUTPUT, own, argc, argv,
                         &error))
        return refuse(error);
    Arena *arena = arguments.arena;
    LinkPolicy policy = {arena_list(arena), arena_list(arena), arena_list(arena), arena_list(arena),
                         sysroot};
    strings_add_all(policy.roots, arguments.run.inputs);
    strings_add_vector(policy.plugins, plugins);
    strings_add_vector(policy.forbid, forbid);
    strings_add_vector(policy.library_path, library_path);
    return run_and_report(&arguments, OUTCOME_LINKS, work, &policy);
}

const Command links_command = {
    "links",
    "ELF...",
    "Hold all that a program or library loads against forbidden names",
    "  abicheck links bin/tool                         print the tree\n"
    "  abicheck links prefix --forbid 'libcuda*'       every program and library in a folder\n"
    "  abicheck links libmy.so --plugins lib/my --forbid 'libOpenCL*'\n"
    "  abicheck links my.pc --forbid 'libcudart*'      the static link line\n",
    run_links,
};
