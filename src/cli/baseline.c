#include "run/baseline.h"
#include "cli/output.h"

static bool work(Run *run, void *options, GError **error)
{
    return baseline_run(run, options, error);
}

static int run_baseline(int argc, char **argv)
{
    g_autofree char *destination = NULL;
    g_autofree char *release = NULL;
    gboolean force = FALSE;
    const GOptionEntry own[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &destination,
         "Where to store it (default: baselines/PROJECT/RELEASE)", "DIR"},
        {"release", 0, 0, G_OPTION_ARG_FILENAME, &release, "The release's name", "NAME"},
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Replace a different stored baseline", NULL},
        G_OPTION_ENTRY_NULL};
    g_auto(Arguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!arguments_parse(&arguments, &baseline_command, OPTIONS_RUN | OPTIONS_RELEASE, own, argc,
                         argv, &error))
        return refuse(error);
    if (arguments.run.inputs->len == 0)
        strings_add(arguments.run.inputs, ".");
    return run_and_report(&arguments, OUTCOME_BASELINE, work,
                          &(BaselineOptions){destination, release, force});
}

const Command baseline_command = {
    "baseline",
    "INPUT...",
    "Store a release's interface and layouts",
    "  abicheck baseline build --release 1.0    into baselines/PROJECT/1.0\n"
    "  abicheck baseline include/api.h -o abi/1.0 -t x86_64 -t armhf\n"
    "  abicheck baseline libmy.so -o abi/1.0 --public-headers include\n",
    run_baseline,
};
