#include "cli/output.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/words.h"
#include "report/formats.h"
#include "report/text.h"
#include "run/finish.h"
#include "run/places.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const Format *format;
    const char *path; /* NULL for standard output */
} Destination;

static const Format *format_named(const char *name, GError **error)
{
    g_autoptr(Strings) names = g_ptr_array_new();
    for (const Format *format = formats; format < formats + format_count; format++) {
        if (strcmp(format->name, strcmp(name, "md") == 0 ? "markdown" : name) == 0)
            return format;
        strings_add(names, format->name);
    }
    g_autofree char *list = strings_in_words(names);
    return fail_null(error, "unknown format '%s'%s\n  the formats are %s", name,
                     did_you_mean(name, names), list);
}

static const Format *format_of_file(const char *path)
{
    g_autofree char *name = g_ascii_strdown(path_name(path), -1);
    const char *extension = g_str_has_suffix(name, ".sarif.json") ? ".sarif" : strrchr(name, '.');
    for (const Format *format = formats; extension && format < formats + format_count; format++)
        if (is_one_of(extension, format->extensions))
            return format;
    return formats;
}

static bool is_same_file(const char *a, const char *b)
{
    return a && b ? path_real(a) == path_real(b) : a == b;
}

static bool add_destination(GArray *destinations, OutcomeKind kind, const Format *format,
                            const char *path, GError **error)
{
    Destination destination = {format, g_strcmp0(path, "-") == 0 ? NULL : g_intern_string(path)};
    if (path && !*path)
        return fail(error, "the name of the file for %s is empty", format->name);
    if (kind == OUTCOME_SHOW && !is_one_of(format->name, "text json"))
        return fail(error, "show prints text or json, not %s", format->name);
    for (guint i = 0; i < destinations->len; i++)
        if (is_same_file(g_array_index(destinations, Destination, i).path, destination.path))
            return fail(error,
                        "two formats would be written to %s\n  give each its own file: --format "
                        "FORMAT=FILE",
                        path ? path : "standard output");
    g_array_append_val(destinations, destination);
    return true;
}

/* A --format with no file of its own takes the next -o. Any further -o goes by its extension. */
static bool choose_destinations(const Arguments *arguments, OutcomeKind kind, GArray *destinations,
                                GError **error)
{
    guint next = 0;
    EACH (const char, choice, arguments->formats) {
        const char *equals = strchr(choice, '=');
        g_autofree char *name = g_strndup(choice, strcspn(choice, "="));
        const Format *format = format_named(name, error);
        const char *path = equals                           ? equals + 1
                           : next < arguments->outputs->len ? arguments->outputs->pdata[next++]
                                                            : NULL;
        if (!format || !add_destination(destinations, kind, format, path, error))
            return false;
    }
    for (; next < arguments->outputs->len; next++)
        if (!add_destination(destinations, kind, format_of_file(arguments->outputs->pdata[next]),
                             arguments->outputs->pdata[next], error))
            return false;
    return destinations->len > 0 || add_destination(destinations, kind, formats, NULL, error);
}

/* With every format going to a file, the log still says why a gate failed. */
static void print_to_standard_error(const Arguments *arguments, const Outcome *outcome,
                                    const GArray *destinations)
{
    bool silent_otherwise = true;
    for (guint i = 0; i < destinations->len; i++)
        silent_otherwise &= g_array_index(destinations, Destination, i).path != NULL;
    g_autoptr(GString) text = g_string_new("");
    Terminal terminal = {text, arguments_want_colour(arguments, STDERR_FILENO), arguments->verbose};
    if (arguments->verbose)
        EACH (const char, line, outcome->log)
            terminal_print(&terminal, INK_FAINT, "%s\n", line);
    if (silent_otherwise && outcome_verdict(outcome) == VERDICT_FAIL)
        text_outcome(&terminal, outcome, true);
    else
        text_unchecked(&terminal, outcome);
    (void)fputs(text->str, stderr);
}

static bool deliver(const Arguments *arguments, const Outcome *outcome, Destination destination,
                    GError **error)
{
    g_autoptr(GString) text = g_string_new("");
    if (destination.format == formats && !destination.path)
        text_outcome(
            &(Terminal){text, arguments_want_colour(arguments, STDOUT_FILENO), arguments->verbose},
            outcome, false);
    else
        destination.format->write(text, outcome);
    return file_write(destination.path, text->str, text->len, error);
}

int run_and_report(const Arguments *arguments, OutcomeKind kind, Work work, void *context)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) destinations = g_array_new(FALSE, FALSE, sizeof(Destination));
    if (!choose_destinations(arguments, kind, destinations, &error))
        return refuse(error);
    g_autoptr(Outcome) outcome = outcome_new();
    outcome->kind = kind;
    Run *run = run_new(&arguments->run, outcome, &error);
    if (run && work(run, context, &error))
        run_finish(run);
    else
        findings_add(outcome->findings, RULE_INPUT_ERROR, NULL, "input", (Place){0}, "%s",
                     error->message);

    print_to_standard_error(arguments, outcome, destinations);
    places_scrub(outcome, arguments->run.inputs);
    int status = (int)outcome_verdict(outcome);
    for (guint i = 0; i < destinations->len; i++) {
        g_autoptr(GError) problem = NULL;
        if (!deliver(arguments, outcome, g_array_index(destinations, Destination, i), &problem))
            status = refuse(problem);
    }
    return status;
}
