#include "deps/needs.h"
#include "base/error.h"
#include "cli/output.h"
#include "run/drift.h"

typedef struct {
    char *reference;
    GStrv against;
} Wish;

/* The command line's prefixes complete the contract's dependency, where it has just one. */
static bool work(Run *run, void *context, GError **error)
{
    const Wish *wish = context;
    const GPtrArray *stated = run->contract->dependencies;
    Inputs inputs;
    if (!drift_has_one_target(run, error) ||
        !inputs_sort(run, run->options->inputs, &inputs, error))
        return false;
    if (inputs.binaries->len + inputs.baselines->len > 0)
        return fail(error, "needs reads C and C++ sources, or a build tree");
    if (stated->len > 1 && !wish->reference && !wish->against) {
        EACH (const Dependency, dependency, stated)
            if (!needs_run(run->workspace, run->selection, &inputs.code, dependency, run->outcome,
                           error))
                return false;
        return true;
    }
    if (stated->len > 1 && !wish->reference)
        return fail(error, "the contract has several dependencies, so --against needs --reference");
    Dependency dependency = {"the dependency", NULL, arena_list(run->arena), arena_list(run->arena),
                             arena_list(run->arena)};
    if (stated->len == 1)
        dependency = *(const Dependency *)stated->pdata[0];
    if (wish->reference)
        dependency.reference = g_intern_string(wish->reference);
    if (wish->against) {
        dependency.against = arena_list(run->arena);
        strings_add_vector(dependency.against, wish->against);
    }
    return needs_run(run->workspace, run->selection, &inputs.code, &dependency, run->outcome,
                     error);
}

static int run_needs(int argc, char **argv)
{
    g_autofree char *reference = NULL;
    g_auto(GStrv) against = NULL;
    const GOptionEntry own[] = {{"reference", 0, 0, G_OPTION_ARG_FILENAME, &reference,
                                 "The version that the sources compile against", "PREFIX"},
                                {"against", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &against,
                                 "Another version to support; repeatable", "PREFIX"},
                                G_OPTION_ENTRY_NULL};
    g_auto(Arguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!arguments_parse(&arguments, &needs_command, OPTIONS_RUN | OPTIONS_OUTPUT, own, argc, argv,
                         &error))
        return refuse(error);
    if (arguments.run.inputs->len == 0)
        strings_add(arguments.run.inputs, ".");
    return run_and_report(&arguments, OUTCOME_NEEDS, work, &(Wish){reference, against});
}

const Command needs_command = {
    "needs",
    "SOURCE...",
    "Say which versions of a dependency have all that the sources use",
    "  abicheck needs net.c --reference deps/2.0 --against deps/1.4 -- -Iinclude\n"
    "  abicheck needs build --reference /usr --against deps/1.4    every source that uses it\n",
    run_needs,
};
