#include "run/check.h"
#include "base/error.h"
#include "cli/output.h"

static bool work(Run *run, void *options, GError **error)
{
    return check_run(run, options, error);
}

static int run_check(int argc, char **argv)
{
    gboolean verify = FALSE;
    gboolean every_file = FALSE;
    gboolean strict = FALSE;
    g_autofree char *baseline = NULL;
    g_autofree char *since = NULL;
    const GOptionEntry own[] = {
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &baseline,
         "Hold the pads against this baseline (default: the contract's)", "DIR"},
        SINCE_OPTION(&since),
        {"verify", 0, 0, G_OPTION_ARG_NONE, &verify,
         "Confirm each figure with the target's real compiler and pahole", NULL},
        {"every-file", 0, 0, G_OPTION_ARG_NONE, &every_file,
         "Parse every C file and command, not only those that may hold a pad", NULL},
        {"strict", 0, 0, G_OPTION_ARG_NONE, &strict,
         "Fail where a pad rests on a value that was chosen for the host", NULL},
        G_OPTION_ENTRY_NULL};
    g_auto(Arguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!arguments_parse(&arguments, &check_command, OPTIONS_RUN | OPTIONS_OUTPUT, own, argc, argv,
                         &error))
        return refuse(error);
    if (since && baseline) {
        fail(&error, "--since and --baseline each name the old release; give one");
        return refuse(error);
    }
    arguments.run.since = since;
    arguments.run.strict = strict;
    if (arguments.run.inputs->len == 0)
        strings_add(arguments.run.inputs, ".");
    return run_and_report(&arguments, OUTCOME_CHECK, work,
                          &(CheckOptions){verify, every_file, baseline});
}

const Command check_command = {
    "check",
    "[INPUT...]",
    "Fail when a structure has outgrown its pad on any target",
    "  abicheck check build                     a configured build tree\n"
    "  abicheck check -t armhf -t s390x build   other targets\n"
    "  abicheck check build --since v1.0        and the commits that took the room\n"
    "  abicheck check api.h -- -Iinclude        headers, with their flags\n"
    "  abicheck check build libmy.so            the headers against a library\n",
    run_check,
};
