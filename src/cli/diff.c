#include "run/diff.h"
#include "base/error.h"
#include "cli/output.h"

static bool work(Run *run, void *context G_GNUC_UNUSED, GError **error)
{
    g_autoptr(Strings) new = g_ptr_array_copy(run->options->inputs, NULL, NULL);
    g_autoptr(Strings) old = g_ptr_array_new();
    strings_add(old, g_ptr_array_steal_index(new, 0));
    ReleaseOptions old_options = release_options(run, old);
    ReleaseOptions new_options = release_options(run, new);
    return diff_run(run, &old_options, &new_options, error) != NULL;
}

static int run_diff(int argc, char **argv)
{
    gboolean strict = FALSE;
    gboolean exact = FALSE;
    const GOptionEntry own[] = {
        STRICT_OPTION(&strict),
        {"exact", 0, 0, G_OPTION_ARG_NONE, &exact, "Fail unless the verdict is same", NULL},
        G_OPTION_ENTRY_NULL};
    g_auto(Arguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!arguments_parse(&arguments, &diff_command, OPTIONS_RUN | OPTIONS_RELEASE | OPTIONS_OUTPUT,
                         own, argc, argv, &error))
        return refuse(error);
    if (arguments.run.inputs->len < 2) {
        fail(&error, "diff needs two inputs: abicheck diff OLD NEW");
        return refuse(error);
    }
    arguments.run.strict = strict;
    arguments.run.exact = exact;
    return run_and_report(&arguments, OUTCOME_DIFF, work, NULL);
}

const Command diff_command = {
    "diff",
    "OLD NEW...",
    "Say for each target whether a change is the same, compatible or breaking",
    "  abicheck diff baselines/my/1.0 build     a stored release against a build tree\n"
    "  abicheck diff old/api.h new/api.h -t armhf\n"
    "  abicheck diff old/libmy.so new/libmy.so --public-headers include\n",
    run_diff,
};
