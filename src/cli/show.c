#include "run/show.h"
#include "base/error.h"
#include "cli/output.h"

typedef struct {
    const char *name;
    gboolean expand;
} Wish;

static bool work(Run *run, void *context, GError **error)
{
    const Wish *wish = context;
    run->outcome->expand = wish->expand;
    return show_run(run, wish->name, error);
}

static int run_show(int argc, char **argv)
{
    Wish wish = {0};
    const GOptionEntry own[] = {
        {"expand", 0, 0, G_OPTION_ARG_NONE, &wish.expand, "Open nested structs and unions", NULL},
        G_OPTION_ENTRY_NULL};
    g_auto(Arguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!arguments_parse(&arguments, &show_command, OPTIONS_RUN | OPTIONS_OUTPUT, own, argc, argv,
                         &error))
        return refuse(error);
    Strings *inputs = arguments.run.inputs;
    if (inputs->len == 0 || !*(const char *)inputs->pdata[0]) {
        fail(&error, "show needs a type's name: abicheck show TYPE INPUT...");
        return refuse(error);
    }
    wish.name = g_ptr_array_steal_index(inputs, 0);
    if (inputs->len == 0)
        strings_add(inputs, ".");
    return run_and_report(&arguments, OUTCOME_SHOW, work, &wish);
}

const Command show_command = {
    "show",
    "TYPE INPUT...",
    "Print one type's layout, targets side by side",
    "  abicheck show my_state build -t x86_64 -t armhf\n"
    "  abicheck show --expand stat libc.so.6\n"
    "  abicheck show 'my_*' libmy.so            every struct and union that matches\n",
    run_show,
};
