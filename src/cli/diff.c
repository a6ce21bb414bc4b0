#include "run/diff.h"
#include "base/error.h"
#include "cli/output.h"

typedef struct {
    Strings *old, *new;
} Sides;

static bool work(Run *run, void *context, GError **error)
{
    const Sides *sides = context;
    ReleaseOptions old = release_options(run, sides->old);
    ReleaseOptions new = release_options(run, sides->new);
    return diff_run(run, &old, &new, error) != NULL;
}

/* Without --old the first input is the old release, and any others belong to the new one. */
static Sides sides_of(Arguments *arguments, char **old, char **new)
{
    Sides sides = {arena_list(arguments->arena), arena_list(arguments->arena)};
    Strings *inputs = arguments->run.inputs;
    strings_add_vector(sides.old, old);
    if (!old && inputs->len > 0)
        strings_add(sides.old, g_ptr_array_steal_index(inputs, 0));
    strings_add_all(sides.new, inputs);
    strings_add_vector(sides.new, new);
    g_ptr_array_set_size(inputs, 0);
    strings_add_all(inputs, sides.old);
    strings_add_all(inputs, sides.new);
    return sides;
}

static int run_diff(int argc, char **argv)
{
    gboolean strict = FALSE;
    gboolean headers_only = FALSE;
    gboolean exact = FALSE;
    g_auto(GStrv) old = NULL;
    g_auto(GStrv) new = NULL;
    g_auto(GStrv) clients = NULL;
    g_autofree char *since = NULL;
    const GOptionEntry own[] = {
        {"old", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &old,
         "A part of the old release, such as a package; repeatable", "INPUT"},
        {"new", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &new, "A part of the new release; repeatable",
         "INPUT"},
        {"client", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &clients,
         "Only what this program or plugin imports can break; repeatable", "PROGRAM"},
        SINCE_OPTION(&since),
        HEADERS_ONLY_OPTION(&headers_only),
        STRICT_OPTION(&strict),
        {"exact", 0, 0, G_OPTION_ARG_NONE, &exact, "Fail unless the verdict is same", NULL},
        G_OPTION_ENTRY_NULL};
    g_auto(Arguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!arguments_parse(&arguments, &diff_command, OPTIONS_RUN | OPTIONS_RELEASE | OPTIONS_OUTPUT,
                         own, argc, argv, &error))
        return refuse(error);
    if (since && (old || new)) {
        fail(&error, "--since names the old release; give the inputs without --old and --new");
        return refuse(error);
    }
    if (since && arguments.run.inputs->len == 0)
        strings_add(arguments.run.inputs, ".");
    arguments.run.since = since;
    arguments.run.headers_only = headers_only;
    Sides sides = since ? (Sides){arguments.run.inputs, arguments.run.inputs}
                        : sides_of(&arguments, old, new);
    if (sides.old->len == 0 || sides.new->len == 0) {
        fail(&error, "diff needs two inputs: abicheck diff OLD NEW, or one with --since REV");
        return refuse(error);
    }
    arguments.run.clients = arena_list(arguments.arena);
    strings_add_vector(arguments.run.clients, clients);
    arguments.run.strict = strict;
    arguments.run.exact = exact;
    return run_and_report(&arguments, OUTCOME_DIFF, work, &sides);
}

const Command diff_command = {
    "diff",
    "OLD NEW...",
    "Say for each target whether a change is the same, compatible or breaking",
    "  abicheck diff build --since origin/main  a branch against its base\n"
    "  abicheck diff baselines/my/1.0 build     a stored release against a build tree\n"
    "  abicheck diff --old a-dev.deb --old a.deb --new b-dev.deb --new b.deb\n"
    "  abicheck diff old/api.h new/api.h -t armhf\n"
    "  abicheck diff old/libmy.so new/libmy.so --public-headers include\n",
    run_diff,
};
