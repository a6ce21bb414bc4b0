#include "base/crash.h"
#include "base/error.h"
#include "base/words.h"
#include "cli/command.h"

#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static const Command *const commands[] = {&check_command,    &init_command,   &show_command,
                                          &baseline_command, &diff_command,   &report_command,
                                          &needs_command,    &links_command,  &probe_command,
                                          &targets_command,  &explain_command};

static char *usage(void)
{
    GString *text =
        g_string_new("Usage: abicheck COMMAND [OPTION...] [INPUT...] [-- COMPILER FLAGS]\n\n"
                     "Checks the layouts of a C or C++ library on every target, from one "
                     "machine.\n\nCommands:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(text, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    g_string_append_printf(
        text,
        "\nExamples:\n%s\nExit status: 0 passed, 1 a violation, 2 could not check.\n"
        "'abicheck COMMAND --help' lists a command's options.\n",
        check_command.examples);
    return g_string_free(text, FALSE);
}

int main(int argc, char **argv)
{
    crash_catch();
    /* A closed pipe or a file size limit is then a failed write, which is reported. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    /* A parent may ignore it, and no child could then be waited for. */
    (void)signal(SIGCHLD, SIG_DFL);
    /* Each parse frees what the next needs again; giving it back costs a fault for each page. */
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
    /* The workers are threads already; libclang would start one more for each parse. */
    g_setenv("LIBCLANG_NOTHREADS", "1", TRUE);
    g_autofree char *help = usage();
    if (argc < 2) {
        (void)fputs(help, stderr);
        return VERDICT_INCOMPLETE;
    }
    if (is_one_of(argv[1], "--version -V"))
        return print_text("abicheck " ABICHECK_VERSION "\n");
    bool asks_help = is_one_of(argv[1], "--help -h help");
    if (asks_help && argc == 2)
        return print_text(help);

    const char *name = argv[asks_help ? 2 : 1];
    g_autoptr(Strings) names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return asks_help ? commands[i]->run(2, (char *[]){argv[2], "--help", NULL})
                             : commands[i]->run(argc - 1, argv + 1);
        strings_add(names, commands[i]->name);
    }
    g_autoptr(GError) error = NULL;
    fail(&error, "unknown command '%s'%s\n  'abicheck --help' lists the commands", name,
         did_you_mean(name, names));
    return refuse(error);
}
