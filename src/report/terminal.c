#include "report/terminal.h"

#include "base/list.h"
#include "report/markup.h"

#include <string.h>

static size_t start_of_line(const GString *text)
{
    const char *newline = memrchr(text->str, '\n', text->len);
    return newline ? (size_t)(newline + 1 - text->str) : 0;
}

/* GitHub's runner obeys a line of a job's log that starts with :: after any Unicode spaces, or that
 * holds ##[ anywhere. */
static void disarm_commands(GString *text, size_t line_start)
{
    bool blank = true;
    for (size_t i = line_start; i < text->len;
         i = (size_t)(g_utf8_next_char(text->str + i) - text->str)) {
        if ((blank && g_str_has_prefix(text->str + i, "::")) ||
            g_str_has_prefix(text->str + i, "##["))
            g_string_insert_c(text, (gssize)i + 1, ' ');
        blank =
            text->str[i] == '\n' || (blank && g_unichar_isspace(g_utf8_get_char(text->str + i)));
    }
}

/* Only the format breaks lines. Formatting once more without its breaks shows the arguments'. */
G_GNUC_PRINTF(1, 0) static char *format_lines(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *flat_format = g_strdelimit(g_strdup(format), "\n", ' ');
    g_autofree char *flat = g_strdup_vprintf(flat_format, again);
    va_end(again);
    for (const char *at = flat; (at = strchr(at, '\n')); at++)
        text[at - flat] = ' ';
    return text;
}

void terminal_print(Terminal *terminal, Ink ink, const char *format, ...)
{
    static const char *const codes[] = {"", "1", "2", "1;31", "1;33", "1;32", "1;36"};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = format_lines(format, arguments);
    va_end(arguments);
    g_autofree char *text = printable_text(raw);
    size_t line_start = start_of_line(terminal->text);
    if (terminal->colour && ink != INK_PLAIN)
        g_string_append_printf(terminal->text, "\033[%sm%s\033[0m", codes[ink], text);
    else
        g_string_append(terminal->text, text);
    disarm_commands(terminal->text, line_start);
}

void terminal_message(Terminal *terminal, const char *message, const char *tag)
{
    g_auto(GStrv) lines = g_strsplit(message, "\n  ", -1);
    terminal_print(terminal, INK_PLAIN, "%s", *lines ? *lines : "");
    if (tag)
        terminal_print(terminal, INK_FAINT, " [%s]", tag);
    for (char **line = lines; *line && line[1]; line++)
        terminal_print(terminal, INK_PLAIN, "\n  %s", line[1]);
    terminal_print(terminal, INK_PLAIN, "\n");
}

/* How far the current line has got, not counting colour codes. */
static size_t current_column(const GString *text)
{
    size_t column = 0;
    for (const char *at = text->str + start_of_line(text); *at; at++) {
        if (*at == '\033')
            at += strcspn(at, "m");
        else
            column++;
    }
    return column;
}

void terminal_wrap(Terminal *terminal, const char *text)
{
    size_t indent = current_column(terminal->text);
    size_t room = indent + 40 < LINE_COLUMNS ? LINE_COLUMNS - indent : 40;
    for (size_t line = 0; *text; line++) {
        size_t length = strcspn(text, "\n");
        const char *space = length > room ? memrchr(text, ' ', room + 1) : NULL;
        if (space && space > text)
            length = (size_t)(space - text);
        terminal_print(terminal, INK_PLAIN, "%*s%.*s\n", line ? (int)indent : 0, "", (int)length,
                       text);
        text += length + (text[length] != '\0');
    }
}

Ink severity_ink(Severity severity)
{
    return severity == SEVERITY_NOTE      ? INK_CYAN
           : severity == SEVERITY_WARNING ? INK_YELLOW
                                          : INK_RED;
}
