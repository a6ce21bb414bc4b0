#include "cli/output.h"

#include "base/error.h"
#include "base/files.h"
#include "base/words.h"
#include "report/json.h"
#include "report/text.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void print_to_standard_error(const Arguments *arguments, const Outcome *outcome)
{
    g_autoptr(GString) text = g_string_new("");
    Terminal terminal = {text, arguments_want_colour(arguments, STDERR_FILENO), arguments->verbose};
    if (arguments->verbose)
        EACH (const char, line, outcome->log)
            terminal_print(&terminal, INK_FAINT, "%s\n", line);
    text_unchecked(&terminal, outcome);
    (void)fputs(text->str, stderr);
}

int run_and_report(const Arguments *arguments, OutcomeKind kind, Work work, void *context)
{
    g_autoptr(GError) error = NULL;
    const char *path = arguments->outputs->len ? arguments->outputs->pdata[0] : NULL;
    const char *format = arguments->formats->len                   ? arguments->formats->pdata[0]
                         : path && g_str_has_suffix(path, ".json") ? "json"
                                                                   : "text";
    if (!is_one_of(format, "text json")) {
        fail(&error, "unknown format '%s'; the formats are text and json", format);
        return refuse(error);
    }
    g_autoptr(Outcome) outcome = outcome_new();
    outcome->kind = kind;
    Run *run = run_new(&arguments->run, outcome, &error);
    if (!run || !work(run, context, &error))
        findings_add(outcome->findings, RULE_INPUT_ERROR, NULL, "input", (Place){0}, "%s",
                     error->message);
    if (!error)
        run_finish(run);
    g_clear_error(&error);
    print_to_standard_error(arguments, outcome);

    g_autoptr(GString) text = g_string_new("");
    if (strcmp(format, "json") == 0)
        json_outcome(text, outcome);
    else
        text_outcome(&(Terminal){text, !path && arguments_want_colour(arguments, STDOUT_FILENO),
                                 arguments->verbose},
                     outcome, path != NULL);
    if (!file_write(path, text->str, text->len, &error))
        return refuse(error);
    return (int)outcome_verdict(outcome);
}
