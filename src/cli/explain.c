#include "base/error.h"

#include "cli/command.h"
#include "report/table.h"
#include "report/terminal.h"

#include <unistd.h>

static const char *class_of(const Rule *rule)
{
    if (rule->change_class == CLASS_ASSUMPTION)
        return "warning: assumption";
    if (rule->change_class == CLASS_SOURCE_BREAK)
        return "warning: source break";
    return rule->severity == SEVERITY_UNCHECKED ? "could not check" : severity_name(rule->severity);
}

static void print_help(Terminal *terminal, const Rule *rule)
{
    g_autoptr(GString) text = g_string_new(rule->help);
    if (rule->assumes)
        g_string_append_printf(text, " The verdict assumes that %s.", rule->assumes);
    if (rule->convention != CONVENTION_NONE)
        g_string_append_printf(text, " A contract settles that under conventions, with %s.",
                               convention_key(rule->convention));
    terminal_wrap(terminal, text->str);
}

static void list_rules(Terminal *terminal)
{
    g_autoptr(Table) table = table_new("l");
    for (const Rule *rule = rules; rule < rules + RULE_COUNT; rule++) {
        table_row(table);
        table_cell(table, INK_BOLD, "%s", rule->name);
        table_cell(table, severity_ink(rule->severity), "%s", class_of(rule));
        table_cell(table, INK_PLAIN, "%s", rule->summary);
    }
    table_print(table, terminal, "");
}

static void print_reference(Terminal *terminal)
{
    terminal_print(terminal, INK_PLAIN, "# Rules\n\n");
    terminal_wrap(terminal, "An error exits 1. What could not be checked exits 2, unless there is "
                            "an error too. Warnings and notes pass. `abicheck explain --markdown` "
                            "prints this page.");
    for (const Rule *rule = rules; rule < rules + RULE_COUNT; rule++) {
        terminal_print(terminal, INK_PLAIN, "\n## %s\n\n**%s** (%s).\n\n", rule->name,
                       rule->summary, class_of(rule));
        print_help(terminal, rule);
    }
}

static bool explain(Terminal *terminal, const char *name, GError **error)
{
    RuleId id = 0;
    if (!rule_named(name, &id))
        return fail(error, "unknown rule '%s'%s\n  'abicheck explain' lists them all", name,
                    rule_suggestion(name));
    terminal_print(terminal, INK_BOLD, "%s", name);
    terminal_print(terminal, INK_PLAIN, " (%s): %s\n\n  ", class_of(&rules[id]), rules[id].summary);
    print_help(terminal, &rules[id]);
    return true;
}

static int run_explain(int argc, char **argv)
{
    gboolean markdown = FALSE;
    const GOptionEntry own[] = {{"markdown", 0, 0, G_OPTION_ARG_NONE, &markdown,
                                 "Print the whole reference as Markdown", NULL},
                                G_OPTION_ENTRY_NULL};
    g_auto(Arguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!arguments_parse(&arguments, &explain_command, 0, own, argc, argv, &error))
        return refuse(error);
    g_autoptr(GString) text = g_string_new("");
    Terminal terminal = {text, arguments_want_colour(&arguments, STDOUT_FILENO), false};
    if (markdown)
        print_reference(&terminal);
    else if (arguments.run.inputs->len == 0)
        list_rules(&terminal);
    EACH (const char, name, arguments.run.inputs)
        if (!explain(&terminal, name, &error))
            return refuse(error);
    return print_text(text->str);
}

const Command explain_command = {
    "explain",
    "[RULE]",
    "Say what a rule means and how to fix it",
    "  abicheck explain                list the rules\n"
    "  abicheck explain pad-overflow\n",
    run_explain,
};
