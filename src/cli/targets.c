#include "run/targets.h"
#include "base/error.h"
#include "cli/command.h"

static void print_target(GString *text, const Target *target)
{
    const char *short_name = target->short_names->len > 0 ? target->short_names->pdata[0] : "";
    g_autoptr(Strings) lacking = g_ptr_array_new();
    bool usable = target_add_lacking(target, lacking);
    g_string_append_printf(text, "%-23s %-8s %s\n", target->name, short_name,
                           usable ? "ready" : "not ready");
    EACH (const char, lack, lacking) {
        g_auto(GStrv) lines = g_strsplit(lack, "\n", -1);
        for (char **line = lines; *line; line++)
            g_string_append_printf(text, "    %s\n", *line);
    }
}

static int run_targets(int argc, char **argv)
{
    g_auto(Arguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!arguments_parse(&arguments, &targets_command, OPTIONS_RUN, NULL, argc, argv, &error))
        return refuse(error);
    if (arguments.run.inputs->len > 0) {
        fail(&error, "targets takes no input; choose targets with -t, and a contract with -c");
        return refuse(error);
    }
    g_autoptr(Outcome) outcome = outcome_new();
    const Run *run = run_new(&arguments.run, outcome, &error);
    if (!run)
        return refuse(error);
    g_autoptr(GString) text = g_string_new("");
    EACH (const Target, target,
          (arguments.run.targets->len > 0 ? run->selection->targets
                                          : run->contract->known_targets.all))
        print_target(text, target);
    return print_text(text->str);
}

const Command targets_command = {
    "targets",
    "",
    "List the targets, with what each still needs on this machine",
    "  abicheck targets\n"
    "  abicheck targets -t aarch64-macos\n",
    run_targets,
};
