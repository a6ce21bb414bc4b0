#include "deps/probe.h"
#include "base/error.h"
#include "base/words.h"
#include "cli/output.h"
#include "run/drift.h"

#include <string.h>

typedef struct {
    Strings *macros, *headers;
    const char *expect; /* may be NULL */
    ProbeOptions options;
} Wish;

/* With no macro on the command line, the contract's are asked. */
static bool work(Run *run, void *context, GError **error)
{
    const Wish *wish = context;
    GPtrArray *rules_to_ask = arena_list(run->arena);
    EACH (const char, macro, wish->macros)
        g_ptr_array_add(rules_to_ask,
                        arena_copy(run->arena,
                                   &(CapabilityRule){.macro = macro, .headers = wish->headers},
                                   sizeof(CapabilityRule)));
    if (wish->macros->len == 0)
        g_ptr_array_extend(rules_to_ask, run->contract->capabilities, NULL, NULL);
    if (rules_to_ask->len == 0 || (rules_to_ask->len > 1 && wish->options.function))
        return fail(error, "probe needs one macro: abicheck probe MACRO --include HEADER");
    EACH (CapabilityRule, rule, rules_to_ask)
        if (wish->expect)
            rule->expected = strcmp(wish->expect, "yes") == 0 ? ANSWER_YES : ANSWER_NO;
    return drift_has_one_target(run, error) &&
           probe_run(run->workspace, run->selection, rules_to_ask, &wish->options, run->outcome,
                     error);
}

static int run_probe(int argc, char **argv)
{
    g_auto(GStrv) headers = NULL;
    g_autofree char *expect = NULL;
    g_autofree char *function = NULL;
    g_autofree char *prefix = NULL;
    gint seconds = 10;
    const GOptionEntry own[] = {
        {"include", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &headers,
         "A header to include; repeatable, in order", "HEADER"},
        {"prefix", 0, 0, G_OPTION_ARG_FILENAME, &prefix, "Where the library is installed",
         "PREFIX"},
        {"expect", 0, 0, G_OPTION_ARG_FILENAME, &expect, "Fail on the other answer", "yes|no"},
        {"run", 0, 0, G_OPTION_ARG_FILENAME, &function,
         "Call this function of the library, and let it decide", "FUNCTION"},
        {"timeout", 0, 0, G_OPTION_ARG_INT, &seconds,
         "How long the function may take (default: 10)", "SECONDS"},
        G_OPTION_ENTRY_NULL};
    g_auto(Arguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!arguments_parse(&arguments, &probe_command, OPTIONS_RUN | OPTIONS_OUTPUT, own, argc, argv,
                         &error))
        return refuse(error);
    if ((expect && !is_one_of(expect, "yes no")) || seconds < 1) {
        fail(&error, seconds < 1 ? "--timeout must be at least 1" : "--expect must be yes or no");
        return refuse(error);
    }
    Wish wish = {arguments.run.inputs,
                 arena_list(arguments.arena),
                 expect,
                 {prefix, function, (unsigned)seconds}};
    arguments.run.inputs = arena_list(arguments.arena);
    strings_add_vector(wish.headers, headers);
    return run_and_report(&arguments, OUTCOME_PROBE, work, &wish);
}

const Command probe_command = {
    "probe",
    "MACRO",
    "Say whether a library has a capability: yes, no or unknown",
    "  abicheck probe LIB_HAS_GPU --include lib.h --expect yes -- -Ideps/include\n"
    "  abicheck probe LIB_HAS_GPU --include lib.h --prefix deps --run lib_query_gpu\n",
    run_probe,
};
