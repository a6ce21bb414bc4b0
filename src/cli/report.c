#include "run/report.h"
#include "base/error.h"
#include "cli/output.h"

static bool work(Run *run, void *options, GError **error)
{
    return report_run(run, options, error);
}

static int run_report(int argc, char **argv)
{
    g_autofree char *against = NULL;
    g_autofree char *release = NULL;
    g_autofree char *since = NULL;
    gboolean strict = FALSE;
    gboolean headers_only = FALSE;
    const GOptionEntry own[] = {{"against", 0, 0, G_OPTION_ARG_FILENAME, &against,
                                 "Show what changed since this release", "OLD"},
                                {"release", 0, 0, G_OPTION_ARG_FILENAME, &release,
                                 "The name to show for this release", "NAME"},
                                SINCE_OPTION(&since),
                                HEADERS_ONLY_OPTION(&headers_only),
                                STRICT_OPTION(&strict),
                                G_OPTION_ENTRY_NULL};
    g_auto(Arguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!arguments_parse(&arguments, &report_command,
                         OPTIONS_RUN | OPTIONS_RELEASE | OPTIONS_OUTPUT, own, argc, argv, &error))
        return refuse(error);
    if (since && against) {
        fail(&error, "--since and --against each name the old release; give one");
        return refuse(error);
    }
    arguments.run.since = since;
    arguments.run.headers_only = headers_only;
    if (arguments.run.inputs->len == 0)
        strings_add(arguments.run.inputs, ".");
    arguments.run.strict = strict;
    return run_and_report(&arguments, OUTCOME_REPORT, work, &(ReportOptions){against, release});
}

const Command report_command = {
    "report",
    "INPUT...",
    "Write the release report: the layouts, the room left and what changed",
    "  abicheck report build --release 1.1 --against baselines/my/1.0 -o abi.html\n"
    "  abicheck report baselines/my -o abi.html     every stored release, with each pad's history\n"
    "  abicheck report libmy.so -o abi.md\n",
    run_report,
};
