/* GitHub Actions workflow commands. */
#include "report/annotations.h"
#include "report/formats.h"
#include "report/markup.h"

#include <string.h>

/* The runner keeps ten annotations of each level from a step, and cuts a longer message. */
enum {
    SHOWN_PER_LEVEL = 10,
    LONGEST_MESSAGE = 4000,
};

static void append_escaped(GString *out, const char *text, bool property)
{
    g_autofree char *printable = printable_text(text);
    g_autofree char *cut =
        g_utf8_substring(printable, 0, MIN(g_utf8_strlen(printable, -1), LONGEST_MESSAGE));
    for (const char *at = cut; *at; at++) {
        if (strchr(property ? "%\n:," : "%\n", *at))
            g_string_append_printf(out, "%%%02X", *at);
        else
            g_string_append_c(out, *at);
        /* The runner also takes the older ##[command] form, anywhere in a line. */
        if (g_str_has_prefix(at, "##["))
            g_string_append_c(out, ' ');
    }
}

static unsigned level_of(const Annotation *annotation)
{
    Severity severity = annotation->finding->severity;
    return severity == SEVERITY_NOTE ? 2 : severity == SEVERITY_WARNING;
}

void write_github(GString *out, const Outcome *outcome)
{
    static const char *const levels[] = {"error", "warning", "notice"};
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *annotations = annotations_of(arena, outcome);
    guint totals[G_N_ELEMENTS(levels)] = {0};
    guint seen[G_N_ELEMENTS(levels)] = {0};
    EACH (const Annotation, annotation, annotations)
        totals[level_of(annotation)]++;
    EACH (const Annotation, annotation, annotations) {
        unsigned level = level_of(annotation);
        if (++seen[level] == SHOWN_PER_LEVEL && totals[level] > SHOWN_PER_LEVEL)
            g_string_append_printf(
                out, "::%s title=abicheck::%u more are only in the log of this step\n",
                levels[level], totals[level] - SHOWN_PER_LEVEL + 1);
        g_string_append_printf(out, "::%s file=", levels[level]);
        append_escaped(out, annotation->path, true);
        g_string_append_printf(out, ",line=%u,title=abicheck %s::", annotation->line,
                               rules[annotation->finding->rule].name);
        append_escaped(out, annotation->text, false);
        g_string_append_c(out, '\n');
    }
    g_string_append_printf(out, "abicheck: %s\n", verdict_name(outcome_verdict(outcome)));
}
