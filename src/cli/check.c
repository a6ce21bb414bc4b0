#include "cli/output.h"
#include "run/gate.h"

static bool work(Run *run, void *context G_GNUC_UNUSED, GError **error)
{
    return gate_run(run, error);
}

static int run_check(int argc, char **argv)
{
    g_auto(Arguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!arguments_parse(&arguments, &check_command, OPTIONS_RUN | OPTIONS_OUTPUT, NULL, argc, argv,
                         &error))
        return refuse(error);
    if (arguments.run.inputs->len == 0)
        strings_add(arguments.run.inputs, ".");
    return run_and_report(&arguments, work, NULL);
}

const Command check_command = {
    "check",
    "[INPUT...]",
    "Fail when a structure has outgrown its pad on any target",
    "  abicheck check build                     a configured build tree\n"
    "  abicheck check -t armhf -t s390x build   other targets\n"
    "  abicheck check api.h -- -Iinclude        headers, with their flags\n",
    run_check,
};
