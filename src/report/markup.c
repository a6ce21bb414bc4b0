#include "report/markup.h"

#include "base/json.h"
#include "base/words.h"

#include <stdbool.h>
#include <string.h>

char *printable_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool control = (c < 0x20 && c != '\n' && c != '\t') || (c >= 0x7F && c <= 0x9F);
        /* XML has no U+FFFE or U+FFFF, and the others break or reorder a line. */
        bool unsafe = c == 0xFFFE || c == 0xFFFF || (c >= 0x2028 && c <= 0x202E) ||
                      (c >= 0x2066 && c <= 0x2069);
        g_string_append_unichar(out, control || unsafe ? '?' : c);
    }
    return g_string_free(out, FALSE);
}

static void append_escaped(GString *out, const char *text)
{
    g_autofree char *printable = printable_text(text);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append(out, escaped);
}

void markup(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (const char *percent; (percent = strchr(format, '%'));) {
        g_string_append_len(out, format, percent - format);
        format = percent + 1 + strcspn(percent + 1, "%sduf") + 1;
        g_autofree char *conversion = g_strndup(percent, (size_t)(format - percent));
        if (format[-1] == '%')
            g_string_append_c(out, '%');
        else if (format[-1] == 's')
            append_escaped(out, va_arg(arguments, const char *));
        else if (format[-1] == 'f')
            // NOLINTNEXTLINE(bugprone-branch-clone): each branch takes another type of argument.
            g_string_append_printf(out, conversion, va_arg(arguments, double));
        else if (strstr(conversion, "ll"))
            g_string_append_printf(out, conversion, va_arg(arguments, long long));
        else if (strchr(conversion, 'l'))
            g_string_append_printf(out, conversion, va_arg(arguments, long));
        else
            g_string_append_printf(out, conversion, va_arg(arguments, int));
    }
    g_string_append(out, format);
    va_end(arguments);
}

void yaml_append_scalar(GString *out, const char *text)
{
    if ((g_ascii_isalpha(*text) || *text == '_') && !is_one_of(text, "null Null NULL") &&
        !text[strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_./-")]) {
        g_string_append(out, text);
        return;
    }
    /* A JSON string is a YAML one. */
    json_append_string(out, text);
}

void yaml_append_list(GString *out, const Strings *items)
{
    g_string_append_c(out, '[');
    EACH (const char, item, items)
        yaml_append_scalar(g_string_append(out, item_index ? ", " : ""), item);
    g_string_append_c(out, ']');
}
